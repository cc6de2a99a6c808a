//! Turns each row of the table of entry points into a struct, a check and a call.

use super::{Arguments, Value};
use crate::cl::CallError;

pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) parameters: &'static [&'static str],
    /// The last parameters, which the form implies.
    pub(super) outputs: &'static [&'static str],
    /// Panics unless every relation holds.
    pub(super) check: fn(&Arguments<'_>),
    pub(super) call: fn(&Arguments<'_>) -> Result<Option<Value>, CallError>,
}

/// Each row reads `entryPoint(number, pointer: relation(others), ...) -> FORM;`. A pointer without a
/// relation does not compile. The parameters `event` and `errcode_ret` are not listed.
///
/// | form | the entry point |
/// |---|---|
/// | `status` | returns its code |
/// | `enqueue` | also takes `event` |
/// | `create(KIND)` | returns an object, and takes `errcode_ret` |
/// | `map(OBJECT)` | returns a mapping of that parameter, and takes both |
/// | `retain(OBJECT)`, `release(OBJECT)` | returns its code, and changes that parameter's reference count |
macro_rules! entry_points {
    ($(
        $name:ident($($parameter:ident $(: $relation:ident $(($($other:expr),*))?)?),*)
            -> $form:ident $(($subject:ident))?;
    )*) => {
        $(
            #[doc = concat!("The arguments of `", stringify!($name), "`.")]
            #[derive(Clone, Default)]
            #[allow(non_camel_case_types, missing_docs)]
            pub struct $name { $(pub $parameter: Value),* }

            impl $crate::cl::EntryPoint for $name {
                const NAME: &'static str = stringify!($name);

                fn into_values(self) -> Vec<(&'static str, Value)> {
                    vec![$((stringify!($parameter), self.$parameter)),*]
                }
            }
        )*

        pub(super) static ROWS: &[super::row::Row] = &[$(
            super::row::Row {
                name: stringify!($name),
                parameters: &[$(stringify!($parameter)),*],
                outputs: entry_points!(@outputs $form),
                check: |all: &Arguments<'_>| {
                    $(let $parameter = all.get(stringify!($parameter));)*
                    $(entry_points!(@check $parameter $($relation($($($other),*)?))?);)*
                },
                call: |all: &Arguments<'_>| {
                    $(let $parameter = all.get(stringify!($parameter));)*
                    entry_points!(
                        @$form $($subject)?, all, $name($(entry_points!(@pass $parameter $($relation)?)),*)
                    )
                },
            }
        ),*];
    };
    (@outputs enqueue) => { &["event"] };
    (@outputs create) => { &["errcode_ret"] };
    (@outputs map) => { &["event", "errcode_ret"] };
    (@outputs $form:ident) => { &[] };
    (@check $parameter:ident) => { $parameter.number() };
    (@check $parameter:ident $relation:ident($($other:expr),*)) => { $parameter.$relation($($other),*) };
    (@pass $parameter:ident) => { super::value::Number::truncated($parameter.number()) };
    (@pass $parameter:ident $relation:ident) => { super::value::Pointer::of($parameter.value) };
    (@status, $all:ident, $name:ident($($argument:expr),*)) => {
        call!($name($($argument),*)).map(|()| None)
    };
    (@enqueue, $all:ident, $name:ident($($argument:expr),*)) => {
        $all.enqueue(|event| call!($name($($argument,)* event))).map(|()| None)
    };
    (@create $kind:ident, $all:ident, $name:ident($($argument:expr),*)) => {
        $all.create(|code| raw!($name($($argument,)* code))).map(|made| Some($all.object($kind, made)))
    };
    (@map $object:ident, $all:ident, $name:ident($($argument:expr),*)) => {
        $all.enqueue(|event| $all.create(|code| raw!($name($($argument,)* event, code))))
            .map(|pointer| Some($all.mapping($object.value, pointer)))
    };
    (@$change:ident $object:ident, $all:ident, $name:ident($($argument:expr),*)) => {{
        let change = || call!($name($($argument),*));
        $object.value.object().map_or_else(change, |object| object.$change(change)).map(|()| None)
    }};
}

pub(super) use entry_points;
