//! Help for large tables: keeping them out of the heap, in huge pages, and in the cache.

/// A table of more bytes than this is worth a mapping of its own.
pub const LARGE_BYTES: usize = 256 << 10;
/// The size of a huge page on the usual systems.
pub const HUGE_PAGE: usize = 2 << 20;
/// No less than the allocator puts before a table, within the table's own mapping.
pub const HEADER_BYTES: usize = 64;

/// Reserves so much address space that the allocator gives the table a mapping of its own, which
/// grows in place and returns what it sheds. In the heap, its old copies would stay resident.
pub fn map_apart<T>(table: &mut Vec<T>) {
    reserve_apart(table, 0);
}

/// As [`map_apart`], with room for at least so many entries.
pub fn reserve_apart<T>(table: &mut Vec<T>, entries: usize) {
    /// The most that glibc ever takes from its heap. Other systems map large blocks unasked.
    const PAST_ANY_HEAP_BLOCK: usize = if cfg!(target_os = "linux") { 33 << 20 } else { 1 };
    let least_bytes = PAST_ANY_HEAP_BLOCK.max(entries * size_of::<T>());
    // Linux starts a mapping on a huge page if its length is a whole number of them.
    let bytes = (least_bytes + HEADER_BYTES).next_multiple_of(HUGE_PAGE) - HEADER_BYTES;
    // Without the space, the table still works.
    let _ = table.try_reserve_exact((bytes / size_of::<T>()).saturating_sub(table.len()));
}

/// Asks for huge pages under all that a table has reserved. They take a third off the wait for a
/// random read in a hundred megabytes, which is most of what HashLife does.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a system call")]
pub fn prefer_huge_pages<T>(table: &mut Vec<T>) {
    // SAFETY: `sysconf` has no preconditions.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    // Advice for only a part of a mapping would split it, and it could no longer grow in place.
    let indent = table.as_ptr().addr() % page;
    let first_page = table.as_mut_ptr().wrapping_byte_sub(indent);
    let length = indent + table.capacity() * size_of::<T>();
    // SAFETY: this advice changes no memory's contents, and a refusal does no harm.
    unsafe { libc::madvise(first_page.cast(), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_table: &mut Vec<T>) {}

/// Asks for an entry of a table to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(table: &[T], index: usize) {
    prefetch_address(table.as_ptr().wrapping_add(index).cast());
}

/// As [`prefetch`], for an entry that may lie across two cache lines.
#[inline(always)]
pub fn prefetch_both_ends<T>(table: &[T], index: usize) {
    let first_byte = table.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_address(first_byte);
    prefetch_address(first_byte.wrapping_add(size_of::<T>() - 1));
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_address(address: *const i8) {
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
}

/// Elsewhere stable Rust has no safe way to ask, and the gain has not been measured.
#[cfg(not(target_arch = "x86_64"))]
fn prefetch_address(_address: *const i8) {}
