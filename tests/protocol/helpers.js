import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const binary = process.env.PTODIAG_BINARY;
export const root = process.env.PTODIAG_ROOT;
export const failingScript = path.join(root, "tests/protocol/failing_run.sh");
export const token = "protocol-test-token-5f1c9a";
export const modern = "2026-07-28";
export const legacy = "2025-11-25";

/** A folder that lasts as long as the test, and the little environment that a host would give a server. */
export function sandbox(t, variables = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "ptodiag-protocol-"));
  const servers = [];
  t.after(async () => {
    await Promise.all(servers.map((server) => server.stop()));
    fs.rmSync(folder, { recursive: true, force: true });
  });
  const sanitizers = Object.entries(process.env).filter(([name]) => name.endsWith("SAN_OPTIONS"));
  const env = { PATH: process.env.PATH, HOME: folder, ...Object.fromEntries(sanitizers), ...variables };
  return { folder, env, servers };
}

/** The folder that a failed run left behind. */
export function recordedRun(box) {
  const run = path.join(box.folder, "run");
  assert.throws(() => execFileSync(failingScript, { env: { ...box.env, ASCEND_PROCESS_LOG_PATH: run }, stdio: "ignore" }));
  return run;
}

/** Starts `ptodiag serve`. Its `stop` resolves to the exit status. */
export function startServer(box, args = [], variables = {}) {
  const child = spawn(binary, ["serve", ...args], { cwd: box.folder, env: { ...box.env, ...variables } });
  const exited = once(child, "close").then(([status, signal]) => status ?? signal);
  const server = { child, exited, stderr: "", stop: (signal = "SIGTERM") => (child.kill(signal), exited) };
  child.stderr.setEncoding("utf8").on("data", (text) => (server.stderr += text));
  box.servers.push(server);
  return server;
}

export async function startHttp(box, args = [], variables = { PTODIAG_TOKEN: token }) {
  const server = startServer(box, ["--http", "127.0.0.1:0", ...args], variables);
  [server.url] = await until(() => server.stderr.match(/http:\/\/127\.0\.0\.1:\d+\/mcp/), "the server listens");
  return server;
}

/** Resolves to the first truthy value of `probe`. */
export async function until(probe, what) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(20)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`timed out waiting until ${what}`);
}

/** A request of the modern era. */
export function request(id, method, params = {}) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": modern,
    "io.modelcontextprotocol/clientCapabilities": {},
    ...params._meta,
  };
  return { jsonrpc: "2.0", id, method, params: { ...params, _meta } };
}

/** The headers that a modern message needs. */
export function headersFor(message) {
  const name = message.params.name ?? message.params.uri;
  return { "mcp-protocol-version": modern, "mcp-method": message.method, ...(name && { "mcp-name": name }) };
}

export function post(url, message, headers = headersFor(message), signal = AbortSignal.timeout(120_000)) {
  return fetch(url, {
    method: "POST",
    signal,
    body: JSON.stringify(message),
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...headers,
    },
  });
}

/** The messages of a response, whether it is JSON or a stream of events. */
export async function messagesOf(response) {
  const body = await response.text();
  if (response.headers.get("content-type") !== "text/event-stream") return [JSON.parse(body)];
  return [...body.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
}

/** Opens a legacy session, and returns the headers for its requests. */
export async function openSession(url) {
  const params = { protocolVersion: legacy, capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const response = await post(url, { jsonrpc: "2.0", id: 0, method: "initialize", params }, {});
  await response.text();
  return { "mcp-protocol-version": legacy, "mcp-session-id": response.headers.get("mcp-session-id") };
}
