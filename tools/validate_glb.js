// Usage: node validate_glb.js FILE...
// Prints each error that the Khronos validator finds in the files, and fails if there is one.
"use strict";

const fs = require("node:fs");
const validator = require("gltf-validator");

const ERROR = 0;

async function main(files) {
  let errors = 0;
  for (const file of files) {
    const bytes = new Uint8Array(fs.readFileSync(file));
    const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
    errors += issues.numErrors;
    for (const issue of issues.messages.filter(({ severity }) => severity === ERROR).slice(0, 10)) {
      console.log(`${file}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
    }
  }
  console.log(`Khronos validator: ${files.length} files, ${errors} errors`);
  process.exitCode = errors === 0 && files.length > 0 ? 0 : 1;
}

main(process.argv.slice(2));
