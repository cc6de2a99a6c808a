//! The memory orders and scopes that a device claims, and how a call spells them.

use clproof_harness::{Capabilities, Check, Need};

/// Each order, and the feature that it needs.
const ORDERS: [(&str, Option<&str>); 5] = [
    ("relaxed", None),
    ("acquire", Some("__opencl_c_atomic_order_acq_rel")),
    ("release", Some("__opencl_c_atomic_order_acq_rel")),
    ("acq_rel", Some("__opencl_c_atomic_order_acq_rel")),
    ("seq_cst", Some("__opencl_c_atomic_order_seq_cst")),
];

/// The work-items among which a call is atomic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Fewer than a work-group, which is tested as one.
    Item,
    Group,
    Device,
}

/// How a C11 function is called. What is left out is `seq_cst` and the device's scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemoryOrdering {
    pub order: Option<&'static str>,
    pub scope: Option<&'static str>,
}

impl MemoryOrdering {
    pub const IMPLICIT: Self = Self { order: None, scope: None };

    pub const fn explicit(order: &'static str, scope: &'static str) -> Self {
        Self { order: Some(order), scope: Some(scope) }
    }

    /// Every form that the device claims, but for those with an order in `invalid`.
    pub fn claimed(device: &Capabilities, invalid: &[&str]) -> Check<Vec<Self>> {
        let orders = ORDERS.map(|(order, _)| order).into_iter().filter(|order| !invalid.contains(order));
        let scopes = [None, Some("work_group"), Some("device"), Some("all_svm_devices"), Some("sub_group")];
        let explicit = orders.flat_map(|order| scopes.map(|scope| Self { order: Some(order), scope }));
        let claimed = |form: Self| form.is_claimed(device).map(|has| has.then_some(form)).transpose();
        [Self::IMPLICIT].into_iter().chain(explicit).filter_map(claimed).collect()
    }

    pub fn need_of_scope(scope: &str) -> Option<Need> {
        match scope {
            "device" => Some(Need::Feature("__opencl_c_atomic_scope_device")),
            "all_svm_devices" => Some(Need::Feature("__opencl_c_atomic_scope_all_devices")),
            "sub_group" => Some(Need::SubGroupFunctions),
            _ => None,
        }
    }

    pub fn is_claimed(self, device: &Capabilities) -> Check<bool> {
        let order = ORDERS.into_iter().find(|(order, _)| *order == self.order.unwrap_or("seq_cst"));
        let scope =
            Self::need_of_scope(self.scope.unwrap_or("device")).map_or(Ok(true), |need| device.has(need))?;
        let feature = order.and_then(|(_, feature)| feature);
        Ok(scope && feature.map_or(Ok(true), |feature| device.has(Need::Feature(feature)))?)
    }

    pub fn reach(self) -> Reach {
        match self.scope {
            Some("sub_group") => Reach::Item,
            Some("work_group") => Reach::Group,
            _ => Reach::Device,
        }
    }

    /// The call of `function`, whose own arguments are `arguments`.
    pub fn call(self, function: &str, arguments: &str) -> String {
        let Some(order) = self.order else { return format!("{function}({arguments})") };
        // A comparison that fails stores nothing, so its order cannot release.
        let failure = match order {
            _ if !function.contains("compare") => String::new(),
            "release" => ", memory_order_relaxed".to_owned(),
            "acq_rel" => ", memory_order_acquire".to_owned(),
            _ => format!(", memory_order_{order}"),
        };
        let scope = self.scope.map(|scope| format!(", memory_scope_{scope}")).unwrap_or_default();
        format!("{function}_explicit({arguments}, memory_order_{order}{failure}{scope})")
    }
}
