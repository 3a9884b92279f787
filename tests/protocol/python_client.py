"""Diagnoses a run through the official Python client: python_client.py BINARY|URL MODE RUN."""

import asyncio
import json
import os
import sys

import httpx2
import jsonschema
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


async def main(server: str, mode: str, run: str) -> None:
    headers = {"Authorization": f"Bearer {os.environ['PTODIAG_TOKEN']}"}
    async with httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http:
        transport = (
            streamable_http_client(server, http_client=http)
            if server.startswith("http://")
            else StdioServerParameters(command=server, args=["serve"])
        )
        async with Client(transport, mode=mode) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            result = await client.call_tool("diagnose", {"path": run})
            assert not result.is_error, result.content
            diagnosis = result.structured_content
            jsonschema.validate(diagnosis, tools["diagnose"].output_schema)
            seen = {
                "revision": client.protocol_version,
                "verdict": diagnosis["verdict"],
                "code": diagnosis["finding"]["code"],
            }
            print(json.dumps(seen))


asyncio.run(main(*sys.argv[1:]))
