"""Runs a program with discord.py pointed at the stand-in: `launcher PORT MODULE [ARGUMENT ...]`.

The product has no setting for this, since such a setting could send a real token anywhere.
"""

import os
import runpy
import sys
import threading

import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

HOST = "127.0.0.1"
STRAYED = 70  # an exit status


def confine(port):
    """End the process before it looks up or connects to anything but the stand-in."""

    def audit(event, arguments):
        if event in ("socket.connect", "socket.sendto"):
            strayed = arguments[1] != (HOST, port)
        elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
            strayed = arguments[0] != HOST
        else:
            return
        if strayed:
            print(f"Strayed from the stand-in: {event} {arguments}", file=sys.stderr, flush=True)
            os._exit(STRAYED)

    sys.addaudithook(audit)


def exit_with_parent():
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    _, port, module, *arguments = sys.argv
    confine(int(port))
    threading.Thread(target=exit_with_parent, daemon=True).start()
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"  # interactions and webhooks use it too
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{HOST}:{port}/gateway")
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")
