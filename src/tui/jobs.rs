//! Work that may be slow, done on other threads so that keys are still answered.
//!
//! A component starts a job through [`Jobs`], and keeps the [`Job`] that it gets. It takes the
//! result from that, and cancels the work by dropping it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use crate::engine::{EngineKind, EngineOptions};
use crate::memory_plan::MemoryPlan;
use crate::stop::Stop;

/// What waits for a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    /// Nothing does.
    Background,
    /// The same, and the screen is not drawn again unless it has a result.
    Quiet,
    /// Later keys do, and Esc cancels it. The frame shows the label once it has become long.
    Task(&'static str),
    /// A task that quitting waits for too.
    Save,
}

impl JobKind {
    fn is_task(self) -> bool {
        matches!(self, Self::Task(_) | Self::Save)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Background | Self::Quiet => "working",
            Self::Task(label) => label,
            Self::Save => "saving",
        }
    }
}

/// A result, and whether more follow.
enum Delivery<T> {
    Partial(T),
    Last(T),
}

struct Running<T> {
    /// Is raised once nobody waits for the job.
    is_cancelled: Arc<AtomicBool>,
    deliveries: Receiver<Delivery<T>>,
}

impl<T> Running<T> {
    fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// A component's end of a job. The default is no job.
pub struct Job<T>(Option<Running<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Job<T> {
    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(Running::is_wanted)
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    /// A result that has come, unless the job was cancelled.
    pub fn take(&mut self) -> Option<T> {
        let running = self.0.take().filter(Running::is_wanted)?;
        let partial = match running.deliveries.try_recv() {
            Ok(Delivery::Last(result)) => return Some(result),
            Err(TryRecvError::Disconnected) => return None,
            Ok(Delivery::Partial(result)) => Some(result),
            Err(TryRecvError::Empty) => None,
        };
        self.0 = Some(running);
        partial
    }

    /// Blocks until the last result.
    pub fn wait(&mut self) -> Option<T> {
        let running = self.0.take().filter(Running::is_wanted)?;
        running.deliveries.iter().find_map(|delivery| match delivery {
            Delivery::Partial(_) => None,
            Delivery::Last(result) => Some(result),
        })
    }
}

/// The memory that no job has.
struct Budget {
    free: AtomicUsize,
    options: EngineOptions,
}

/// A part of the budget, which goes back when this is dropped.
pub struct Lease<'a> {
    budget: &'a Budget,
    /// For a copy of the world, within the leased memory.
    pub options: EngineOptions,
}

impl Budget {
    fn lease(&self) -> Lease<'_> {
        let halve = |free: usize| Some(free - free / 2);
        let (Ok(free) | Err(free)) =
            self.free.fetch_update(Ordering::Relaxed, Ordering::Relaxed, halve);
        let options = EngineOptions { kind: EngineKind::Auto, memory: free / 2, ..self.options };
        Lease { budget: self, options }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.free.fetch_add(self.options.memory, Ordering::Relaxed);
    }
}

/// What a job can use while it runs.
pub struct Scope<T> {
    deliveries: Sender<Delivery<T>>,
    is_cancelled: Arc<AtomicBool>,
    budget: Arc<Budget>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl<T> Scope<T> {
    /// Is due once the result is no longer wanted.
    pub fn stop(&self) -> Stop<'_> {
        Stop::on(&self.is_cancelled)
    }

    pub fn is_cancelled(&self) -> bool {
        self.stop().is_raised()
    }

    /// For an opener, whose reads then end when the job is cancelled.
    pub fn cancel_flag(&self) -> &Arc<AtomicBool> {
        &self.is_cancelled
    }

    /// Takes half of the memory that is free, so that no job waits for another and all of them
    /// together stay within the budget.
    pub fn lease(&self) -> Lease<'_> {
        self.budget.lease()
    }

    /// Hands over a result before the last.
    pub fn deliver(&self, partial: T) {
        // The component may have lost interest.
        let _ = self.deliveries.send(Delivery::Partial(partial));
        (self.wake)();
    }
}

/// Starts jobs, each on a thread of its own, and knows which are under way.
pub struct Jobs {
    /// Each with the flag that cancels it.
    started: Vec<(JobKind, Arc<AtomicBool>)>,
    budget: Arc<Budget>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Jobs {
    /// `wake` is called whenever a job delivers something, or ends.
    pub fn new(options: EngineOptions, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let free = MemoryPlan::of(options.memory).viewer.jobs;
        let budget = Budget { free: AtomicUsize::new(free), options };
        Self { started: Vec::new(), budget: Arc::new(budget), wake: Arc::new(wake) }
    }

    /// `work` gives `None` if it has been cancelled, or has nothing to say.
    pub fn start<T: Send + 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&Scope<T>) -> Option<T> + Send + 'static,
    ) -> io::Result<Job<T>> {
        let (sender, deliveries) = mpsc::channel();
        let is_cancelled = Arc::default();
        let scope = Scope {
            deliveries: sender,
            is_cancelled: Arc::clone(&is_cancelled),
            budget: Arc::clone(&self.budget),
            wake: Arc::clone(&self.wake),
        };
        std::thread::Builder::new().name(kind.label().into()).spawn(move || {
            let result = work(&scope);
            let Scope { deliveries, wake, .. } = scope;
            let is_news = result.is_some() || kind != JobKind::Quiet;
            if let Some(result) = result {
                // The component may have lost interest.
                let _ = deliveries.send(Delivery::Last(result));
            }
            drop(deliveries);
            if is_news {
                wake();
            }
        })?;
        self.started.retain(|(_, is_cancelled)| !is_cancelled.load(Ordering::Relaxed));
        self.started.push((kind, Arc::clone(&is_cancelled)));
        Ok(Job(Some(Running { is_cancelled, deliveries })))
    }

    pub fn running(&self) -> impl Iterator<Item = JobKind> {
        let wanted = self.started.iter().filter(|(_, flag)| !flag.load(Ordering::Relaxed));
        wanted.map(|&(kind, _)| kind)
    }

    /// The job that keys are waiting for, if any.
    pub fn task(&self) -> Option<JobKind> {
        self.running().find(|kind| kind.is_task())
    }

    pub fn cancel_tasks(&self) {
        for (_, is_cancelled) in self.started.iter().filter(|(kind, _)| kind.is_task()) {
            is_cancelled.store(true, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Clock;
    use crate::engine::Isa;

    fn jobs(memory: usize) -> Jobs {
        let options = EngineOptions {
            kind: EngineKind::Auto,
            memory,
            isa: Isa::best(),
            clock: Clock::System,
        };
        Jobs::new(options, || {})
    }

    #[test]
    fn leases_stay_within_one_budget_and_go_back_to_it() {
        let jobs = jobs(8000);
        let leases: Vec<_> = (0..20).map(|_| jobs.budget.lease()).collect();
        assert_eq!(leases[0].options.memory, 500);
        assert!(leases.iter().map(|lease| lease.options.memory).sum::<usize>() <= 1000);
        drop(leases);
        assert_eq!(jobs.budget.lease().options.memory, 500);
    }

    #[test]
    fn a_task_that_is_cancelled_stops_and_gives_no_result() {
        let mut jobs = jobs(0);
        let (has_stopped, stopped) = mpsc::channel();
        let work = move |scope: &Scope<()>| {
            while !scope.is_cancelled() {
                std::thread::yield_now();
            }
            has_stopped.send(()).ok()
        };
        let mut job = jobs.start(JobKind::Task("spinning"), work).unwrap();
        assert_eq!(jobs.task(), Some(JobKind::Task("spinning")));
        jobs.cancel_tasks();
        stopped.recv().unwrap();
        assert_eq!((jobs.task(), job.wait()), (None, None));
    }
}
