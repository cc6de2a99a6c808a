//! libyaml's events, through its C interface.
#![allow(unsafe_code)]

use super::Style;
use super::events::Event;
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use unsafe_libyaml::*;

/// Gives each event with its line. An error has the line if libyaml knows it, and ends the events.
pub(super) struct Parser<'a> {
    /// It points at itself, so it must not move.
    state: Box<MaybeUninit<yaml_parser_t>>,
    has_ended: bool,
    text: PhantomData<&'a str>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut state = Box::new_uninit();
        // SAFETY: the first call fills the state in, and the text outlives the parser.
        unsafe {
            assert!(yaml_parser_initialize(state.as_mut_ptr()).ok, "it fails only for lack of memory");
            yaml_parser_set_encoding(state.as_mut_ptr(), YAML_UTF8_ENCODING);
            yaml_parser_set_input_string(state.as_mut_ptr(), text.as_ptr(), text.len() as u64);
        }
        Self { state, has_ended: false, text: PhantomData }
    }
}

impl Iterator for Parser<'_> {
    type Item = Result<(Event, usize), (String, Option<usize>)>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let (state, mut event) = (self.state.as_mut_ptr(), MaybeUninit::<yaml_event_t>::uninit());
            // SAFETY: the state is set up. The event is read only where the call has filled it in, and is then freed.
            unsafe {
                if yaml_parser_parse(state, event.as_mut_ptr()).fail {
                    self.has_ended = true;
                    let state = &*state;
                    let line =
                        (state.error != YAML_READER_ERROR).then(|| state.problem_mark.line as usize + 1);
                    return Some(Err((text_at(state.problem.cast()).unwrap_or_default(), line)));
                }
                let own = event.assume_init_mut();
                let (found, line) = (converted(own), own.start_mark.line as usize + 1);
                self.has_ended = own.type_ == YAML_STREAM_END_EVENT;
                yaml_event_delete(own);
                if let Some(found) = found {
                    return Some(Ok((found, line)));
                }
            }
        }
        None
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` has set it up.
        unsafe { yaml_parser_delete(self.state.as_mut_ptr()) }
    }
}

/// # Safety
/// The pointer must be null, or that of a C string.
unsafe fn text_at(text: *const u8) -> Option<String> {
    // SAFETY: the caller vouches for it.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast::<c_char>()) }.to_string_lossy().into_owned())
}

/// # Safety
/// The event must be as the parser has filled it in.
unsafe fn converted(event: &yaml_event_t) -> Option<Event> {
    // SAFETY: its type says which member of the union it has, and a scalar's value has the stated length.
    unsafe {
        Some(match event.type_ {
            YAML_SCALAR_EVENT => {
                let scalar = event.data.scalar;
                let style = match scalar.style {
                    YAML_PLAIN_SCALAR_STYLE => Style::Plain,
                    YAML_LITERAL_SCALAR_STYLE | YAML_FOLDED_SCALAR_STYLE => Style::Block,
                    _ => Style::Quoted,
                };
                let value = std::slice::from_raw_parts(scalar.value, scalar.length as usize);
                Event::Scalar(String::from_utf8_lossy(value).into_owned(), style, text_at(scalar.anchor))
            }
            YAML_SEQUENCE_START_EVENT => Event::List(text_at(event.data.sequence_start.anchor)),
            YAML_MAPPING_START_EVENT => Event::Map(text_at(event.data.mapping_start.anchor)),
            YAML_SEQUENCE_END_EVENT | YAML_MAPPING_END_EVENT => Event::End,
            YAML_ALIAS_EVENT => Event::Alias(text_at(event.data.alias.anchor)?),
            _ => return None,
        })
    }
}
