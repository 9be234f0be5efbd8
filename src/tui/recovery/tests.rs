use std::fs::{self, File};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use super::{Recovery, offer};
use crate::files::Opener;
use crate::model::lattice::Lattice;
use crate::sim::{Timeline, UnsavedWork, Work};
use crate::testing::{drawn, pattern};

/// An edit that has drawn a row of so many cells.
fn row(cells: usize, rule: &str) -> Work {
    let empty = pattern(rule, drawn(""));
    let after = pattern(rule, drawn(&"*".repeat(cells)));
    let changes = after.cells.clone();
    let timeline = Timeline::new(crate::sim::PatternId::fresh(), empty.clone(), Vec::new());
    timeline.edited(&empty.cells, after, changes).last_work().unwrap()
}

fn square(cells: usize) -> Work {
    row(cells, "B3/S23")
}

fn viewer(folder: &Path) -> Recovery {
    Recovery::start(Some(folder.into()), drop).unwrap()
}

fn note(recovery: &Recovery, current: &[&Work], dropped: &[&Work]) {
    let owned = |works: &[&Work]| works.iter().copied().cloned().collect();
    recovery.note(UnsavedWork { current: owned(current), dropped: owned(dropped) });
}

fn population(path: &Path) -> u128 {
    Opener::default().open_file(path).unwrap().cells.population()
}

/// The populations of the patterns in a folder, in rising order.
fn kept(folder: &Path) -> Vec<u128> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let patterns = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rle"));
    let mut populations: Vec<_> = patterns.map(|path| population(&path)).collect();
    populations.sort();
    populations
}

#[test]
fn a_file_follows_its_view_stays_when_dropped_and_goes_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let recovery = viewer(folder.path());
    let after = |current: &[&Work], dropped: &[&Work]| {
        note(&recovery, current, dropped);
        recovery.flush();
        kept(folder.path())
    };
    let (two, hex) = (square(2), row(9, "B2/S34H"));
    assert_eq!(after(&[&square(1)], &[]), [1]);
    assert_eq!(after(&[&two, &hex], &[]), [2, 9]);
    assert_eq!(after(&[&hex], &[&two]), [2, 9]);
    assert_eq!(after(&[&square(3)], &[]), [2, 3]);
    // Undo brings the dropped edit back, and it is edited further before the next write.
    note(&recovery, &[&two], &[]);
    assert_eq!(after(&[&square(4)], &[]), [4]);
    assert_eq!(after(&[], &[]), [0; 0]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn giving_up_one_view_keeps_the_other_and_what_was_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let recovery = viewer(folder.path());
    note(&recovery, &[&square(1), &row(9, "B2/S34H")], &[&square(2)]);
    recovery.flush();
    recovery.give_up(Lattice::Square);
    assert_eq!(recovery.finish().len(), 2);
    assert_eq!(kept(folder.path()), [2, 9]);
}

#[test]
fn two_viewers_leave_each_other_alone_and_a_file_is_offered_once() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (viewer(folder.path()), viewer(folder.path()));
    for (recovery, cells) in [(&first, 1), (&second, 2), (&first, 3)] {
        note(recovery, &[&square(cells)], &[]);
        recovery.flush();
    }
    assert_eq!(kept(folder.path()), [2, 3]);
    assert_eq!(offer(folder.path()), None);
    second.finish();
    // A child of another test can hold the lock for the moment between its fork and its exec.
    let offered = (0..6000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(10));
        offer(folder.path())
    });
    assert_eq!(population(&offered.unwrap()), 2);
    assert_eq!(offer(folder.path()), None);
    note(&first, &[], &[]);
    first.finish();
    assert_eq!(kept(folder.path()), [2]);
}

#[test]
fn what_the_user_saves_under_the_name_of_a_recovery_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let recovery = viewer(folder.path());
    note(&recovery, &[&square(1)], &[]);
    recovery.flush();
    let path = folder.path().join("pattern-1.rle");
    assert_eq!(population(&path), 1);
    fs::write(&path, "7o!").unwrap();
    let later = SystemTime::now() + Duration::from_secs(5);
    File::options().write(true).open(&path).unwrap().set_modified(later).unwrap();
    note(&recovery, &[&square(2)], &[]);
    recovery.flush();
    assert_eq!(kept(folder.path()), [2, 7]);
    note(&recovery, &[], &[]);
    recovery.finish();
    assert_eq!(kept(folder.path()), [7]);
}

#[test]
fn no_work_goes_for_being_old_but_temporary_files_do() {
    let folder = tempfile::tempdir().unwrap();
    let file_of_age = |name: &str, seconds: u64| {
        let path = folder.path().join(name);
        let time = SystemTime::now() - Duration::from_secs(seconds);
        File::create(&path).unwrap().set_modified(time).unwrap();
        path
    };
    let offered: Vec<_> =
        (0..80).map(|age| file_of_age(&format!("a-{age}.rle"), 1000 * age)).collect();
    let marked = file_of_age("b-1.mc", 8000);
    file_of_age(".b-1.mc.new", 8000);
    let left_behind = file_of_age(".lifescope-dead", 0);
    let being_written = file_of_age(".lifescope-live", 0);
    let lock = File::open(&being_written).unwrap();
    lock.lock().unwrap();

    assert_eq!(offer(folder.path()).as_ref(), Some(&marked));
    assert_eq!(offer(folder.path()), None);
    assert!(offered.iter().all(|path| path.exists()) && marked.exists());
    assert!(being_written.exists() && !left_behind.exists());
}

#[test]
fn a_file_that_is_deleted_is_written_again_or_else_not_named() {
    let folder = tempfile::tempdir().unwrap();
    let recovery = viewer(folder.path());
    note(&recovery, &[&square(2)], &[&square(1)]);
    recovery.flush();
    fs::remove_dir_all(folder.path()).unwrap();
    assert_eq!(recovery.finish().len(), 1);
    assert_eq!(kept(folder.path()), [2]);
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_work_and_only_its_viewer_can_delete_it() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    let recovery = viewer(folder.path());
    note(&recovery, &[&square(2)], &[]);
    recovery.flush();
    let file = folder.path().join("pattern-1.rle");
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(folder.path()), mode(&file)], [0o700, 0o600]);
    assert!(super::delete(&file).is_err() && file.exists());
}

#[test]
fn a_write_that_fails_gives_a_notice_and_is_tried_again() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("state");
    fs::write(&folder, "a file in the folder's place").unwrap();
    let (warn, warnings) = mpsc::channel();
    let recovery =
        Recovery::start(Some(folder.clone()), move |text| drop(warn.send(text))).unwrap();
    note(&recovery, &[&square(1)], &[]);
    assert!(warnings.recv().unwrap().starts_with("cannot keep the unsaved edits: "));
    fs::remove_file(&folder).unwrap();
    let is_kept = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        folder.exists() && kept(&folder) == [1]
    });
    assert!(is_kept);
}

#[test]
fn without_a_folder_the_last_write_goes_among_the_temporary_files() {
    let recovery = Recovery::start(None, drop).unwrap();
    note(&recovery, &[&square(3)], &[]);
    let lines = recovery.finish();
    let path = Path::new(lines[0].strip_prefix("unsaved edits are kept in ").unwrap());
    assert_eq!(population(path), 3);
    fs::remove_file(path).unwrap();
}
