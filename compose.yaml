services:
  bot:
    build: .
    env_file: .env
    environment:
      THUNDERSTONE_DATA_DIR: /data # whatever .env says, since only the volume lasts
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # it rotates

volumes:
  data:
