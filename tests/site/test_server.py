import asyncio

import httpx

from hexcrawl_site.listeners import LOOPBACK, listen
from hexcrawl_site.server import Server

SECONDS_THAT_CADDY_KEEPS_A_CONNECTION = 120


async def no_content(scope, receive, send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


async def test_an_idle_connection_is_kept_for_longer_than_a_proxy_keeps_it():
    ready = asyncio.Event()
    server, listener = Server(ready.set), listen(LOOPBACK, 0)
    server.config.app = no_content
    serving = asyncio.create_task(server.serve([listener]))
    await ready.wait()
    try:
        async with httpx.AsyncClient(trust_env=False) as proxy:
            await proxy.get(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
            (connection,) = server.server_state.connections
            closes_in = connection.timeout_keep_alive_task.when() - server.loop.time()
    finally:
        server.should_exit = True
        await serving
    assert closes_in > SECONDS_THAT_CADDY_KEEPS_A_CONNECTION
