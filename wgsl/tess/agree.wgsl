// For kernels whose threads work together, in loops with barriers: one thread hands a value to all.
//
// Browsers need to see that the value is uniform, which only workgroupUniformLoad shows. But Apple's compiler can move
// that plain load to before its barrier, or leave it out: see github.com/armansito/metal-workgroup-memory-bug.
// So on native Metal, ATOMIC_BROADCAST sends the value through an atomic.

#if ATOMIC_BROADCAST
var<workgroup> broadcast: atomic<u32>;
#else
var<workgroup> broadcast: u32;
#endif

// One thread calls this.
fn offer(value: u32) {
#if ATOMIC_BROADCAST
    atomicStore(&broadcast, value);
#else
    broadcast = value;
#endif
}

// Then all call this, which is a barrier.
fn take_offer() -> u32 {
#if ATOMIC_BROADCAST
    workgroupBarrier();
    let value = atomicLoad(&broadcast);
    workgroupBarrier();
    return value;
#else
    return workgroupUniformLoad(&broadcast);
#endif
}

// Returns the first thread's value. Whatever was written to workgroup memory before it can be read after it.
fn agree(thread: u32, value: u32) -> u32 {
    workgroupBarrier();
    if thread == 0u {
        offer(value);
    }
    return take_offer();
}
