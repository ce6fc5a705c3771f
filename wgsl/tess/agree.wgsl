// For kernels whose threads work together, in loops with barriers: one thread hands a value to all,
// in a way that compilers know to be uniform.
//
// Apple's compiler can move a plain load of one workgroup variable to before a barrier, or leave it out: see
// github.com/armansito/metal-workgroup-memory-bug.
// With ATOMIC_BROADCAST the value travels in an atomic, and every thread then stores it for itself.

var<workgroup> broadcast: u32;
#if ATOMIC_BROADCAST
var<workgroup> offered: atomic<u32>;
#endif

// One thread calls this.
fn offer(value: u32) {
#if ATOMIC_BROADCAST
    atomicStore(&offered, value);
#else
    broadcast = value;
#endif
}

// Then all call this, which is a barrier.
fn take_offer() -> u32 {
#if ATOMIC_BROADCAST
    workgroupBarrier();
    broadcast = atomicLoad(&offered);
#endif
    return workgroupUniformLoad(&broadcast);
}

// Returns the first thread's value. Whatever was written to workgroup memory before it can be read after it.
fn agree(thread: u32, value: u32) -> u32 {
    workgroupBarrier();
    if thread == 0u {
        offer(value);
    }
    return take_offer();
}
