//! One value between two threads. A new one takes the place of the old, so nothing queues.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

pub struct Slot<T> {
    value: Mutex<Option<T>>,
    filled: Condvar,
}

impl<T> Slot<T> {
    pub fn empty() -> Self {
        Self { value: Mutex::new(None), filled: Condvar::new() }
    }

    /// Returns the value that was never taken, if any.
    pub fn put(&self, value: T) -> Option<T> {
        let old = self.value.lock().unwrap_or_else(PoisonError::into_inner).replace(value);
        self.filled.notify_one();
        old
    }

    /// Waits up to `patience` for a value that is wanted, and then takes whatever is there.
    pub fn take(&self, patience: Duration, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
        let value = self.value.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self
            .filled
            .wait_timeout_while(value, patience, |value| !value.as_ref().is_some_and(&is_wanted));
        waited.unwrap_or_else(PoisonError::into_inner).0.take()
    }
}
