// 32 clients, half of each era, make 2,000 mixed calls. Each reply must be the one that its call asked for.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inspect } from "node:util";
import * as h from "./helpers.js";

const clientCount = 32;
const callCount = 2000;
const isSanitized = fs.readFileSync(h.binary).includes("__sanitizer_");

function residentMegabytes(server) {
  const status = fs.readFileSync(`/proc/${server.child.pid}/status`, "utf8");
  return Number(status.match(/VmRSS:\s+(\d+)/)[1]) / 1024;
}

/** All clients count their ids from 1, so that a reply sent to the wrong one would have a fitting id. */
async function connect(url, isModern) {
  const session = isModern ? undefined : await h.openSession(url);
  let id = 0;
  return async (method, params) => {
    const message = isModern ? h.request(++id, method, params) : { jsonrpc: "2.0", id: ++id, method, params };
    const replies = (await h.messagesOf(await h.post(url, message, session))).filter((reply) => "id" in reply);
    assert.deepEqual(replies.map((reply) => reply.id), [id]);
    return replies[0];
  };
}

function mixOfCalls(run, sharedCase) {
  const tool = async (ask, name, args) => {
    const { result } = await ask("tools/call", { name, arguments: args, _meta: { progressToken: 1 } });
    assert.equal(result.isError, false, result.content[0].text);
    return result.structuredContent;
  };
  const uri = `ptodiag://cases/${sharedCase}/report.md`;
  return [
    async (ask, mark) => {
      const text = `Traceback (most recent call last):\n  File "k.py", line 1, in <module>\nValueError: ${mark}\n`;
      assert.ok((await tool(ask, "diagnose", { text })).finding.message.includes(mark));
    },
    async (ask) => assert.equal((await tool(ask, "diagnose", { case: sharedCase })).finding.code, "F40005"),
    async (ask) => assert.match(JSON.stringify(await tool(ask, "diagnose", { path: run })), /F40005/),
    async (ask) => assert.match(JSON.stringify(await tool(ask, "search_logs", { case: sharedCase, pattern: "exceeds" })), /MEM_UB/),
    async (ask) => assert.match(JSON.stringify(await tool(ask, "explain", { topic: "OoOSchedule" })), /OoOSchedule/),
    async (ask) => assert.equal((await tool(ask, "status", { limit: 1 })).cases.length, 1),
    async (ask) => assert.match((await ask("resources/read", { uri })).result.contents[0].text, /F40005/),
    async (ask) => assert.equal((await ask("tools/list")).result.tools[0].name, "status"),
    async (ask, mark) => {
      const { result } = await ask("prompts/get", { name: "pass-error", arguments: { input: mark } });
      assert.ok(result.messages[0].content.text.includes(mark));
    },
    async (ask, mark) => assert.ok((await ask("tools/call", { name: mark })).error.message.includes(mark)),
    async (ask, mark) => {
      const { result } = await ask("tools/call", { name: "analyze", arguments: { case: mark } });
      assert.ok(result.isError && result.content[0].text.includes(mark));
    },
  ];
}

test(`${clientCount} clients make ${callCount} calls`, async (t) => {
  const box = h.sandbox(t, {
    PTODIAG_PATIENCE: "600",
    MALLOC_ARENA_MAX: "16", // As on two cores. With more, new arenas still fill when the test ends.
    TSAN_OPTIONS: `suppressions='${h.root}/tests/protocol/tsan-suppressions.txt'`,
  });
  const [server, run] = [await h.startHttp(box), h.recordedRun(box)];
  const clients = await Promise.all(Array.from({ length: clientCount }, (_, i) => connect(server.url, i % 2 === 0)));
  const first = await clients[0]("tools/call", { name: "diagnose", arguments: { path: run } });
  const calls = mixOfCalls(run, first.result.structuredContent.case);

  const megabytes = [];
  const start = performance.now();
  let begun = 0;
  await Promise.all(
    clients.map(async (ask) => {
      for (let number = begun++; number < callCount; number = begun++) {
        await calls[number % calls.length](ask, `mark-${number}-end`);
        megabytes.push(residentMegabytes(server));
      }
    }),
  ).catch((error) => assert.fail(`${inspect(error)}\n${server.stderr}`));
  const seconds = (performance.now() - start) / 1000;
  assert.equal(megabytes.length, callCount);
  assert.equal(await server.stop(), 0, server.stderr);
  assert.doesNotMatch(server.stderr, /Sanitizer/);

  const quarters = [1, 2, 3, 4].map((n) => Math.max(...megabytes.slice(((n - 1) * callCount) / 4, (n * callCount) / 4)));
  t.diagnostic(`${seconds.toFixed(1)} s; peak resident MiB in each quarter: ${quarters.map((q) => q.toFixed(1)).join(", ")}`);
  await t.test("memory stays flat", { skip: isSanitized && "a sanitizer keeps memory of its own" }, () =>
    assert.ok(quarters[3] < quarters[1] * 1.15, `it grew: ${quarters}`),
  );
});
