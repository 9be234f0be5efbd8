//! Disjoint sets, also known as union-find.

/// The numbers from 0 up, in sets that can be joined. A set goes by its least member.
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// A member's parent, and its label.
    pub const BYTES_FOR_A_MEMBER: usize = size_of::<u32>() + size_of::<usize>();

    /// Each number starts in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Numbers the sets from 0. Returns each member's number, and how many sets there are.
    pub fn labels(&mut self) -> (Vec<usize>, usize) {
        let mut labels = Vec::with_capacity(self.parents.len());
        let mut count = 0;
        for member in 0..self.parents.len() {
            let least = self.find(member);
            if least == member {
                labels.push(count);
                count += 1;
            } else {
                labels.push(labels[least]);
            }
        }
        (labels, count)
    }
}
