//! Brings together the classes and leaves that touch neighbouring memory.

const MOST_BUCKETS: usize = 1024;

/// `items` in about the order of their keys, which are below `end`: a counting sort of the keys'
/// top ten bits. The order is exact if that is all the bits that they have.
pub fn roughly<T: Copy>(items: &[T], end: usize, key: impl Fn(&T) -> usize) -> Vec<T> {
    let low_bits = (end / MOST_BUCKETS + 1).next_power_of_two().ilog2();
    let mut next = vec![0; (end >> low_bits) + 1];
    items.iter().for_each(|item| next[key(item) >> low_bits] += 1);
    let mut before = 0;
    for count in &mut next {
        (*count, before) = (before, before + *count);
    }
    let mut sorted = items.to_vec();
    for item in items {
        let next = &mut next[key(item) >> low_bits];
        sorted[*next] = *item;
        *next += 1;
    }
    sorted
}
