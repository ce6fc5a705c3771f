// @ts-check
// Runs the Khronos validator on the GLB file on standard input, and prints its messages as JSON.
import { buffer } from "node:stream/consumers";
import validator from "gltf-validator";

/** @typedef {{code: string, message: string, severity: number, pointer?: string}} Message */

/** @type {{issues: {messages: Message[]}}} */
const report = await validator.validateBytes(new Uint8Array(await buffer(process.stdin)), { maxIssues: 0 });
console.log(JSON.stringify(report.issues.messages));
