"""What can happen to a request on its way. Each fault stands in for the route's own handler."""

import json

from aiohttp import web


def reply(body, status=200, **headers):
    # discord.py reads JSON only where the type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def refusal(status, code=0):
    return reply({"message": "Refused by the stand-in", "code": code}, status)


async def rate_limited(request, handle):
    # Without Via, discord.py takes a 429 for a ban.
    return reply({"message": "Slow down", "retry_after": 0.2, "global": False}, 429, Via="1.1 google")


async def server_error(request, handle):
    return refusal(500)


async def server_error_after_taking(request, handle):
    await handle(request)
    return refusal(500)


async def unavailable(request, handle):
    return refusal(503)


async def dropped(request, handle):
    if request.transport:
        request.transport.abort()
    return refusal(500)  # never sent


async def dropped_after_taking(request, handle):
    await handle(request)
    return await dropped(request, handle)


DROPS = (dropped, dropped_after_taking)
PASSING = (rate_limited, server_error, server_error_after_taking, unavailable, *DROPS)
