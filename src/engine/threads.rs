//! The threads that large passes are shared between. Where none can start, the caller's does all.

use std::sync::{Arc, LazyLock, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Started by the first pattern that is large enough to need it.
static FIRST_POOL: LazyLock<Option<Arc<ThreadPool>>> = LazyLock::new(start_pool);
/// Engines that run at once get a pool each. In one pool, the viewer's engine could wait for
/// seconds behind that of a search.
static IDLE_POOLS: LazyLock<Mutex<Vec<Arc<ThreadPool>>>> =
    LazyLock::new(|| Mutex::new(FIRST_POOL.iter().cloned().collect()));

fn start_pool() -> Option<Arc<ThreadPool>> {
    ThreadPoolBuilder::new().build().ok().map(Arc::new)
}

pub fn is_in_a_pool() -> bool {
    rayon::current_thread_index().is_some()
}

/// How many threads can share a pass.
pub fn available() -> usize {
    if is_in_a_pool() {
        return rayon::current_num_threads();
    }
    FIRST_POOL.as_ref().map_or(1, |pool| pool.current_num_threads())
}

/// Runs `work` inside a pool, from where handing out a pass's shares wakes no sleeping thread.
/// Only within it, and only if more than one thread is [`available`], may rayon be called.
pub fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if is_in_a_pool() {
        return work();
    }
    let Some(first_pool) = &*FIRST_POOL else { return work() };
    let idle_pools = || IDLE_POOLS.lock().expect("no thread panics under this lock");
    let idle_pool = idle_pools().pop();
    let Some(pool) = idle_pool.or_else(start_pool) else { return first_pool.install(work) };
    let outcome = pool.install(work);
    idle_pools().push(pool);
    outcome
}
