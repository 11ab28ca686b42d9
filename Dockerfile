FROM python:3.12-slim AS build
WORKDIR /source
RUN python -m venv /opt/thunderstone
# The pins come first, so that a change of code does not install them again.
COPY requirements/run.txt requirements/
RUN /opt/thunderstone/bin/pip install --no-cache-dir --require-hashes -r requirements/run.txt
COPY . .
RUN /opt/thunderstone/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12-slim
RUN useradd --uid 10001 --no-create-home thunderstone && install -d -o thunderstone -m 700 /data
COPY --from=build /opt/thunderstone /opt/thunderstone
ENV PATH=/opt/thunderstone/bin:$PATH THUNDERSTONE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["thunderstone"]
CMD ["run"]
