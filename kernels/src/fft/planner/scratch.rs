//! Allocates the buffers that hold data between passes.

use clproof_reference::fft::Layout;

use super::super::Buffer;
use super::super::pass::End;

/// A stack of buffers. Each is as large as its largest use.
#[derive(Clone, Default)]
pub(in super::super) struct Scratch {
    /// The complex elements in each buffer.
    pub sizes: Vec<usize>,
    /// The buffers below this hold data that is still needed.
    pub(super) live: usize,
}

impl Scratch {
    /// Packed memory for lines of `length`, its axes nested as those of `like` are.
    pub(super) fn lines(&mut self, like: &End, length: usize, counts: &[usize]) -> End {
        let mut steps = [&like.loops[..], &[like.element]].concat();
        let counts = [counts, &[length]].concat();
        let mut order: Vec<_> = (0..steps.len()).collect();
        order.sort_by_key(|&axis| steps[axis].offset);
        let mut elements = 1;
        for axis in order {
            steps[axis].offset = elements;
            elements *= counts[axis];
        }
        let element = steps.pop().expect("the last step is the element's");
        End::new(vec![self.reserve(elements)], Layout::Interleaved, element, steps)
    }

    pub(super) fn reserve(&mut self, elements: usize) -> Buffer {
        let (sizes, index) = (&mut self.sizes, self.live);
        sizes.resize(sizes.len().max(index + 1), 0);
        sizes[index] = sizes[index].max(elements);
        self.live += 1;
        Buffer::Scratch(index)
    }
}
