// For kernels whose threads work together, in loops with barriers.

var<workgroup> broadcast: u32;

// Hands the first thread's value to all, in a way that the compiler knows to be uniform.
// Whatever was written to workgroup memory before it can be read after it.
fn agree(thread: u32, value: u32) -> u32 {
    workgroupBarrier();
    if thread == 0u {
        broadcast = value;
    }
    return workgroupUniformLoad(&broadcast);
}
