import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "./helpers.js";

for (const skill of fs.readdirSync(path.join(root, "skills"))) {
  test(`skills-ref accepts ${skill}`, () => {
    const check = spawnSync("venv/bin/agentskills", ["validate", path.join(root, "skills", skill)], { encoding: "utf8" });
    assert.equal(check.status, 0, check.stdout + check.stderr);
  });
}
