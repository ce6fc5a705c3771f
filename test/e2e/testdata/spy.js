
// The tests' server adds this to worker.js, to see what a page cannot.
{
  const seen = { submits: 0, animationFrames: 0, devices: 0, console: "" };
  let device, refusing = false;
  const { submit } = GPUQueue.prototype, { requestDevice } = GPUAdapter.prototype;
  GPUQueue.prototype.submit = function (commands) {
    seen.submits++;
    submit.call(this, commands);
  };
  GPUAdapter.prototype.requestDevice = async function (options) {
    if (refusing) throw new Error("no more devices");
    device = await requestDevice.call(this, options);
    seen.devices++;
    return device;
  };
  const { requestAnimationFrame } = globalThis;
  globalThis.requestAnimationFrame = (callback) => {
    seen.animationFrames++;
    return requestAnimationFrame(callback);
  };
  for (const level of ["log", "warn", "error"]) console[level] = (...words) => { seen.console += words.join(" ") + "\n"; };
  const channel = new BroadcastChannel("spy");
  channel.onmessage = async ({ data }) => {
    refusing ||= data === "refuse";
    if (data === "lose") device.destroy();
    else await device.queue.onSubmittedWorkDone();
    channel.postMessage(seen);
  };
}
