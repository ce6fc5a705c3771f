// Broadcasts a value from one thread to its whole workgroup, so that a loop with barriers can end on it.
//
// Browsers need proof that the value is uniform, which only workgroupUniformLoad gives. But Apple's compiler can move
// that non-atomic load to before its barrier, or omit it: see github.com/armansito/metal-workgroup-memory-bug.
// So on native Metal, ATOMIC_BROADCAST sends the value through an atomic.

#if ATOMIC_BROADCAST
var<workgroup> broadcast: atomic<u32>;
#else
var<workgroup> broadcast: u32;
#endif

// One thread calls this.
fn send_broadcast(value: u32) {
#if ATOMIC_BROADCAST
    atomicStore(&broadcast, value);
#else
    broadcast = value;
#endif
}

// Then all threads call this, which is also a workgroup barrier.
fn receive_broadcast() -> u32 {
#if ATOMIC_BROADCAST
    workgroupBarrier();
    let value = atomicLoad(&broadcast);
    workgroupBarrier();
    return value;
#else
    return workgroupUniformLoad(&broadcast);
#endif
}

// Returns the first thread's value to all threads. It is also a workgroup barrier.
fn broadcast_first(thread: u32, value: u32) -> u32 {
    workgroupBarrier();
    if thread == 0u {
        send_broadcast(value);
    }
    return receive_broadcast();
}
