//! Cards that are going bad.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use opencl_sys::cl_mem;

use crate::abi::calls::*;
use crate::abi::host;
use crate::abi::pages::{self, PAGE};
use crate::commands::{Command, pretend, tamper};
use crate::objects::size;
use crate::rules::{Fault, Table, one_in};

const LARGE: usize = 1 << 20;
/// The byte that holds bit 21 of the word at 0x12340.
const WEAK_BYTE: usize = 0x12342;
const WEAK_BIT: u8 = 1 << 5;

/// The address of the buffer that lies in bad memory.
static WEAK: AtomicUsize = AtomicUsize::new(0);

pub fn add(t: &mut Table) {
    t.add_built_ins(include_str!("built_ins/hardware.cl"));
    stick_a_bit(t.add("stuck_bit"), || true);
    stick_a_bit(t.add("bit_sticks_when_hot"), is_hot);
    t.add("addresses_alias")
        .instead(is_fifth_large, |c| pages::create(c, &pages::frames(PAGE), PAGE, &[0x10000, 0x90000]));
    t.add("rare_flip").track_arguments().after(one_in(500, |c: &Launch| large_buffer(c).is_some()), |c| {
        large_buffer(&c).into_iter().for_each(|buffer| change_weak_byte(&c, buffer, |byte| byte ^ WEAK_BIT));
    });
    t.add("link_flips_a_bit").after(one_in(10, |c: &Read| c.size >= LARGE && c.blocks()), |c| {
        let byte = c.ptr.cast::<u8>().wrapping_add(WEAK_BYTE);
        host::store(byte, host::load(byte).unwrap_or_default() ^ WEAK_BIT);
    });
    t.add("card_slows_down").after(|_: &Launch| is_hot(), |_| std::thread::sleep(Duration::from_millis(100)));
    t.add("launch_crashes").instead(|_: &Launch| true, |_| host::segfault());
    t.add("launches_do_nothing").instead(|_: &Launch| true, pretend);
}

/// Whether it was first asked five seconds ago.
fn is_hot() -> bool {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed() > Duration::from_secs(5)
}

fn is_fifth_large(call: &Create) -> bool {
    static COUNT: AtomicUsize = AtomicUsize::new(1);
    call.size >= LARGE && call.ptr.is_null() && COUNT.fetch_add(1, Relaxed) == 5
}

fn large_buffer(launch: &Launch) -> Option<cl_mem> {
    launch.buffers().into_iter().find(|&buffer| size(buffer) >= LARGE)
}

fn change_weak_byte(launch: &Launch, buffer: cl_mem, change: fn(u8) -> u8) {
    tamper(launch.queue, buffer, WEAK_BYTE..WEAK_BYTE + 1, |bytes| bytes[0] = change(bytes[0]));
}

fn stick_a_bit(fault: &mut Fault, is_stuck: fn() -> bool) {
    let weak = |c: &Launch| c.buffers().into_iter().find(|buffer| buffer.addr() == WEAK.load(Relaxed));
    fault
        .track_arguments()
        .rule(|c: Create| {
            is_fifth_large(&c).then(|| c.forward().inspect(|buffer| WEAK.store(buffer.addr(), Relaxed)))
        })
        .after(
            move |c: &Launch| weak(c).is_some() && is_stuck(),
            move |c| {
                weak(&c).into_iter().for_each(|buffer| change_weak_byte(&c, buffer, |byte| byte | WEAK_BIT))
            },
        );
}
