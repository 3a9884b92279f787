// What guards the HTTP endpoint, tried on a real socket.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { headersFor, messagesOf, post, request, sandbox, startHttp, startServer, token, until } from "./helpers.js";

const list = request(1, "tools/list");

/** Sends `head` and `body` as they are, and resolves to all that comes back before the server hangs up. */
async function exchange(url, head, body = "") {
  const { hostname, port } = new URL(url);
  const socket = net.connect(port, hostname).setEncoding("utf8");
  let received = "";
  socket.on("data", (text) => (received += text)).on("error", () => {});
  socket.write(`${head.join("\r\n")}\r\n\r\n${body}`);
  await new Promise((resolve) => socket.on("close", resolve));
  return received;
}

test("bad requests are refused before their body is read", async (t) => {
  const server = await startHttp(sandbox(t));
  const good = { Host: "localhost", Authorization: `Bearer ${token}`, "Content-Type": "application/json", "Content-Length": 2 };
  const refusals = [
    [401, { Authorization: null }],
    [401, { Authorization: `Bearer ${token.slice(0, -1)}` }],
    [401, { Authorization: null, Range: "bytes=9000-9001,9005-9006" }],
    [403, { Host: "rebound.example" }],
    [403, { Origin: "https://elsewhere.example" }],
    [411, { "Content-Length": null, "Transfer-Encoding": "chunked" }],
    [413, { "Content-Length": 1 << 30 }],
    [415, { "Content-Encoding": "gzip" }],
    [415, { "Content-Type": "text/plain" }],
  ];
  await Promise.all(
    refusals.map(async ([status, change]) => {
      const headers = Object.entries({ ...good, ...change }).filter(([, value]) => value !== null);
      const reply = await exchange(server.url, ["POST /mcp HTTP/1.1", ...headers.map((pair) => pair.join(": "))], "{}");
      assert.deepEqual(reply.match(/HTTP\/1\.1 \d+/g), [`HTTP/1.1 ${status}`], JSON.stringify(change));
      assert.match(reply, /"message":"\w/);
    }),
  );
  assert.equal((await post(server.url, list)).status, 200);
  assert.equal(await server.stop(), 0);
  assert.ok(!server.stderr.includes(token));
});

/** A connection that has sent `start`, and then sends a byte every half second. */
async function trickle(t, url, start) {
  const socket = net.connect(new URL(url).port, "127.0.0.1").on("error", () => {});
  const timer = setInterval(() => socket.write("a"), 500);
  t.after(() => (clearInterval(timer), socket.destroy()));
  await once(socket.resume(), "connect");
  socket.write(start);
}

// What the next two guard against lasts as long as the clients go on, so any limit on time tells it apart.
const patient = { timeout: 60_000 };

test("slow connections keep nobody out", patient, async (t) => {
  const { url } = await startHttp(sandbox(t));
  const head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\n";
  for (let i = 0; i < 300; i++) await trickle(t, url, `${head}X-Slow: `);
  for (let i = 0; i < 100; i++) await trickle(t, url, `${head}Content-Length: 9000\r\n\r\n`);
  assert.equal((await post(url, list)).status, 200);
});

test("slow connections do not delay a stop", patient, async (t) => {
  const server = await startHttp(sandbox(t));
  const head = "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
  await trickle(t, server.url, `${head}X-Slow: `);
  await trickle(t, server.url, `${head}Authorization: Bearer ${token}\r\nContent-Length: 9000\r\n\r\n`);
  assert.equal((await post(server.url, list)).status, 200);
  assert.equal(await server.stop(), 0);
});

test("a head is read up to its limit and no further", async (t) => {
  const { url } = await startHttp(sandbox(t));
  const start = ["POST /mcp HTTP/1.1", "Host: localhost"];
  const padding = (count) => Array(count).fill(`X-Padding: ${"a".repeat(1000)}`);
  assert.match(await exchange(url, [...start, ...padding(15)]), /^HTTP\/1\.1 401/);
  assert.match(await exchange(url, [...start, ...padding(17)]), /^HTTP\/1\.1 431/);
  assert.match(await exchange(url, [...start, `Range: bytes=${"1-2,".repeat(2000)}1-2`]), /^HTTP\/1\.1 4/);
});

test("half of an emoji does not cost a request its id", async (t) => {
  const { url } = await startHttp(sandbox(t));
  const [reply] = await messagesOf(await post(url, request(7, "tools/call", { name: "explain", arguments: { topic: "F40005 \ud83d" } })));
  assert.equal(reply.id, 7);
  assert.ok(reply.result);
});

test("deep nesting is a parse error", async (t) => {
  const { url } = await startHttp(sandbox(t));
  const body = "[".repeat(100_000);
  const head = ["POST /mcp HTTP/1.1", "Host: localhost", `Authorization: Bearer ${token}`, "Connection: close"];
  const reply = await exchange(url, [...head, "Content-Type: application/json", `Content-Length: ${body.length}`], body);
  assert.match(reply, /^HTTP\/1\.1 400[^]*-32700.*nested/);
});

test("a token of the server's own is kept in a private file, and only while it runs", async (t) => {
  const server = await startHttp(sandbox(t), [], {});
  const [file] = await until(() => server.stderr.match(/\S+\/tokens\/\d+/), "the token's file is named");
  const made = fs.readFileSync(file, "utf8").trim();
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
  assert.ok(made.length >= 32 && !server.stderr.includes(made));
  assert.equal((await post(server.url, list)).status, 401);
  assert.equal((await post(server.url, list, { ...headersFor(list), authorization: `Bearer ${made}` })).status, 200);
  await server.stop();
  assert.ok(!fs.existsSync(file));
});

test("a second server cannot share the port", async (t) => {
  const box = sandbox(t);
  const second = startServer(box, ["--http", new URL((await startHttp(box)).url).port]);
  assert.equal(await second.exited, 1);
  assert.match(second.stderr, /Cannot listen.*in use/);
});

test("a client that takes no stream gets JSON", async (t) => {
  const { url } = await startHttp(sandbox(t));
  const call = request(1, "tools/call", { name: "status" });
  const response = await post(url, call, { ...headersFor(call), accept: "application/json" });
  assert.equal(response.headers.get("content-type"), "application/json");
  assert.deepEqual((await messagesOf(response))[0].result.structuredContent.cases, []);
});
