//! A tree as serde's input. Keys and keywords have any letter case, one value is a list of one, and
//! each mistake gets its line.

use super::{Node, Shape, Style};
use crate::text::typed_file::{Mistake, folded};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

/// The line of a mistake that serde has made, until the node that was being read gives it one.
const UNPLACED: usize = 0;

impl serde::de::Error for Mistake {
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::new(UNPLACED, cause.to_string())
    }
}

impl Node {
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        self.placed(T::deserialize(self))
    }

    fn placed<T>(&self, outcome: Result<T, Mistake>) -> Result<T, Mistake> {
        outcome.map_err(|error| if error.line == UNPLACED { self.mistake(error.cause) } else { error })
    }
}

impl<'de> IntoDeserializer<'de, Mistake> for &Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.placed(visitor.visit_str(self.text_or_nothing()?))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_bool(self.truth()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.shape {
            Shape::Empty => visitor.visit_none(),
            Shape::Text(_, Style::Plain) if self.is("~") || self.is("null") => visitor.visit_none(),
            _ => self.placed(visitor.visit_some(self)),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.placed(visitor.visit_seq(SeqDeserializer::new(self.items_or_nothing().iter())))
    }

    /// Its keys stay as they were typed.
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let pairs = match &self.shape {
            Shape::Empty => &[][..],
            _ => self.pairs()?,
        };
        self.placed(
            visitor.visit_map(MapDeserializer::new(pairs.chunks_exact(2).map(|pair| (&pair[0], &pair[1])))),
        )
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let entries = match self.shape {
            Shape::Empty => Vec::new(),
            _ => self.fields()?.only(keys)?.entries,
        };
        let pairs = entries.iter().map(|entry| (entry.key.as_str(), &entry.value));
        self.placed(visitor.visit_map(MapDeserializer::new(pairs)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.placed(visitor.visit_enum(folded(self.text()?).into_deserializer()))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct identifier ignored_any
    }
}
