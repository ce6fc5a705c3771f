
// The tests' server adds this to worker.js, to see what a page cannot.
{
  const seen = { submits: 0, animationFrames: 0, devices: 0, blockingKernels: 0, console: "" };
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
  // In a worker with the name "held", no kernel finishes compiling until the order "release".
  let release = () => {};
  const held = self.name === "held" && new Promise((resolve) => { release = resolve; });
  const { createComputePipeline, createComputePipelineAsync } = GPUDevice.prototype;
  GPUDevice.prototype.createComputePipeline = function (descriptor) {
    seen.blockingKernels++;
    return createComputePipeline.call(this, descriptor);
  };
  GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
    return (await Promise.all([createComputePipelineAsync.call(this, descriptor), held]))[0];
  };
  for (const level of ["log", "warn", "error"]) console[level] = (...words) => { seen.console += words.join(" ") + "\n"; };
  const channel = new BroadcastChannel("spy");
  channel.onmessage = async ({ data }) => {
    refusing ||= data === "refuse";
    if (data === "release") release();
    if (data === "lose") device.destroy();
    else await device.queue.onSubmittedWorkDone();
    channel.postMessage(seen);
  };
}
