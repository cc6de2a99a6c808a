//! Where a litmus test runs, and how its operations are spelt there.

use crate::support::kernel_test::{Dialect, MemoryOrdering, Template};
use clproof_harness::{Capabilities, Check, Need};
use clproof_kernels::memory_model::LITMUS;
use clproof_reference::litmus::{Access, Location, Operation, Order, Program, Strength};

/// The work-items that take part in one instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    SubGroup,
    WorkGroup,
    Device,
    /// On a buffer, it acts as the device's.
    AllDevices,
}

/// Which atomic functions are called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Functions {
    /// Those of OpenCL C 1.1, which are relaxed, and `mem_fence`, which releases and acquires within a work-group.
    Legacy,
    /// Those that take an order and a scope.
    Explicit,
    /// Those that take neither, and are `seq_cst` on the device.
    Implicit,
}

#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub scope: Scope,
    pub is_local: bool,
    pub functions: Functions,
}

impl Scope {
    /// What follows `memory_scope_`.
    pub fn name(self) -> &'static str {
        ["sub_group", "work_group", "device", "all_svm_devices"][self as usize]
    }

    pub fn need(self) -> Option<Need> {
        MemoryOrdering::need_of_scope(self.name())
    }

    pub fn spans_groups(self) -> bool {
        matches!(self, Self::Device | Self::AllDevices)
    }
}

impl Place {
    pub fn space(self) -> &'static str {
        if self.is_local { "local" } else { "global" }
    }

    pub fn has(self, strength: Strength, device: &Capabilities) -> Check<bool> {
        // Fences that release and acquire need no feature.
        let order = match strength {
            Strength::Relaxed | Strength::ReleaseAcquireFences => Order::Relaxed,
            Strength::Acquire | Strength::Release | Strength::ReleaseAcquire => Order::AcqRel,
            Strength::SeqCst | Strength::SeqCstFences => Order::SeqCst,
        };
        match self.functions {
            Functions::Legacy => Ok(strength == Strength::Relaxed
                || (strength == Strength::ReleaseAcquireFences && self.scope == Scope::WorkGroup)),
            Functions::Explicit => self.ordering(order).is_claimed(device),
            Functions::Implicit => Ok(strength == Strength::SeqCst
                && self.scope == Scope::Device
                && MemoryOrdering::IMPLICIT.is_claimed(device)?),
        }
    }

    fn ordering(self, order: Order) -> MemoryOrdering {
        match self.functions {
            Functions::Implicit => MemoryOrdering::IMPLICIT,
            _ => MemoryOrdering::explicit(order.name(), self.scope.name()),
        }
    }

    /// An expression, which gives what was read unless it is a store.
    fn call(self, access: Access, order: Order, pointer: &str) -> String {
        let ordering = self.ordering(order);
        let with = |function, value| ordering.call(function, &format!("{pointer}, {value}u"));
        match (self.functions, access) {
            (Functions::Legacy, Access::Load(_)) => format!("atomic_or({pointer}, 0u)"),
            (Functions::Legacy, Access::Store(_, value) | Access::Exchange(_, value)) => {
                format!("atomic_xchg({pointer}, {value}u)")
            }
            (Functions::Legacy, Access::Add(_, value)) => format!("atomic_add({pointer}, {value}u)"),
            (Functions::Legacy, Access::CompareExchange(_, value)) => {
                format!("atomic_cmpxchg({pointer}, 0u, {value}u)")
            }
            (_, Access::Load(_)) => ordering.call("atomic_load", pointer),
            (_, Access::Store(_, value)) => with("atomic_store", value),
            (_, Access::Exchange(_, value)) => with("atomic_exchange", value),
            (_, Access::Add(_, value)) => with("atomic_fetch_add", value),
            (_, Access::CompareExchange(_, value)) => {
                let call = ordering
                    .call("atomic_compare_exchange_strong", &format!("{pointer}, &expected, {value}u"));
                format!("({call}, expected)")
            }
        }
    }

    fn fence(self, order: Order) -> String {
        let flag = format!("CLK_{}_MEM_FENCE", self.space().to_uppercase());
        match (self.functions, order) {
            (Functions::Legacy, Order::Release) => format!("write_mem_fence({flag})"),
            (Functions::Legacy, Order::Acquire) => format!("read_mem_fence({flag})"),
            (Functions::Legacy, _) => format!("mem_fence({flag})"),
            _ => format!(
                "atomic_work_item_fence({flag}, memory_order_{}, memory_scope_{})",
                order.name(),
                self.scope.name()
            ),
        }
    }

    /// The statements of each role.
    pub fn text(self, program: &Program, has_plain_data: bool) -> String {
        let mut register = 0;
        let mut statement = |&Operation { access, order }: &Operation| {
            let Some(access) = access else { return self.fence(order) };
            let value = match access {
                Access::Store(Location::X, value) if has_plain_data => format!("*(SPACE uint *)x = {value}"),
                Access::Load(Location::X) if has_plain_data => {
                    format!("r{} ? *(SPACE uint *)x : 0", register - 1)
                }
                _ => self.call(access, order, &access.location().to_string()),
            };
            register += usize::from(access.reads());
            if access.reads() { format!("r{} = {value}", register - 1) } else { value }
        };
        let role = |(role, thread): (usize, &Vec<Operation>)| {
            format!(
                "if (role == {role}) {{ {}; }}",
                Vec::from_iter(thread.iter().map(&mut statement)).join("; ")
            )
        };
        Vec::from_iter(program.0.iter().enumerate().map(role)).join("\nelse ")
    }

    pub fn template(self, dialect: Dialect) -> Template {
        let (pool, lane) = match self.scope {
            Scope::SubGroup => ("get_group_id(0)", "get_sub_group_id()"),
            Scope::WorkGroup => ("get_group_id(0)", "get_local_id(0) % lanes"),
            _ => ("get_group_id(0) % pools", "get_local_id(0)"),
        };
        let relaxed = |access| self.call(access, Order::Relaxed, "pointer");
        Template::new(LITMUS, dialect)
            .with_cases()
            .define("SPACE", self.space())
            .define("WORDS", format_args!("{}_words", self.space()))
            .define("IS_LOCAL", u8::from(self.is_local))
            .define("ATOMIC", if self.functions == Functions::Legacy { "uint" } else { "atomic_uint" })
            .define("POOL", pool)
            .define("LANE", lane)
            .define("PEEK(pointer)", relaxed(Access::Load(Location::X)))
            .define("POKE(pointer)", relaxed(Access::Store(Location::X, 1)))
            .define("TAKE(pointer)", relaxed(Access::Add(Location::X, 1)))
    }
}
