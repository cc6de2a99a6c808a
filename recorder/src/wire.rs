//! Messages as bytes. Both ends are of one build, so there is no version.

use std::io::{self, Read, Write};

pub trait Wire: Sized {
    fn put(&self, to: &mut dyn Write) -> io::Result<()>;
    fn take(from: &mut dyn Read) -> io::Result<Self>;

    fn put_all(items: &[Self], to: &mut dyn Write) -> io::Result<()> {
        items.iter().try_for_each(|item| item.put(to))
    }

    fn take_all(count: usize, from: &mut dyn Read) -> io::Result<Vec<Self>> {
        (0..count).map(|_| Self::take(from)).collect()
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Wire for $number {
            fn put(&self, to: &mut dyn Write) -> io::Result<()> {
                to.write_all(&self.to_ne_bytes())
            }

            fn take(from: &mut dyn Read) -> io::Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                from.read_exact(&mut bytes).map(|()| Self::from_ne_bytes(bytes))
            }
        }
    )*};
}
numbers!(i32, u32, u64, usize);

impl Wire for u8 {
    fn put(&self, to: &mut dyn Write) -> io::Result<()> {
        to.write_all(&[*self])
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        Ok(Self::take_all(1, from)?[0])
    }

    fn put_all(items: &[Self], to: &mut dyn Write) -> io::Result<()> {
        to.write_all(items)
    }

    fn take_all(count: usize, from: &mut dyn Read) -> io::Result<Vec<Self>> {
        let mut bytes = Vec::new();
        let length = from.take(count as u64).read_to_end(&mut bytes)?;
        if length == count { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, to: &mut dyn Write) -> io::Result<()> {
        self.len().put(to).and_then(|()| T::put_all(self, to))
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        T::take_all(usize::take(from)?, from)
    }
}

impl Wire for String {
    fn put(&self, to: &mut dyn Write) -> io::Result<()> {
        self.len().put(to).and_then(|()| to.write_all(self.as_bytes()))
    }

    fn take(from: &mut dyn Read) -> io::Result<Self> {
        Self::from_utf8(Wire::take(from)?).map_err(io::Error::other)
    }
}

/// Defines a struct, or an enum whose variants have named fields, and its [`Wire`].
macro_rules! on_the_wire {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$own:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct $name { $($(#[$own])* pub $field: $type),* }

        impl $crate::Wire for $name {
            fn put(&self, to: &mut dyn std::io::Write) -> std::io::Result<()> {
                $($crate::Wire::put(&self.$field, to)?;)*
                Ok(())
            }

            fn take(from: &mut dyn std::io::Read) -> std::io::Result<Self> {
                Ok(Self { $($field: $crate::Wire::take(from)?),* })
            }
        }
    };
    ($(#[$doc:meta])* enum $name:ident {
        $($(#[$own:meta])* $variant:ident { $($field:ident: $type:ty),* }),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub enum $name { $($(#[$own])* $variant { $($field: $type),* }),* }

        impl $crate::Wire for $name {
            fn put(&self, to: &mut dyn std::io::Write) -> std::io::Result<()> {
                match self {
                    $(Self::$variant { $($field),* } => {
                        $crate::Wire::put(&stringify!($variant).to_owned(), to)?;
                        $($crate::Wire::put($field, to)?;)*
                    })*
                }
                Ok(())
            }

            fn take(from: &mut dyn std::io::Read) -> std::io::Result<Self> {
                match <String as $crate::Wire>::take(from)?.as_str() {
                    $(stringify!($variant) => Ok(Self::$variant { $($field: $crate::Wire::take(from)?),* }),)*
                    _ => Err(std::io::ErrorKind::InvalidData.into()),
                }
            }
        }
    };
}
pub(crate) use on_the_wire;

#[cfg(test)]
mod tests {
    use super::Wire;
    use crate::message::{Message, Moment};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn a_message_reads_back_and_a_torn_one_is_an_error(launch: u64, bytes: Vec<Vec<u8>>, cut: prop::sample::Index) {
            let (message, mut sent) = (Message::Contents { launch, moment: Moment::After {}, bytes }, Vec::new());
            message.put(&mut sent).unwrap();
            prop_assert!(Message::take(&mut &sent[..cut.index(sent.len())]).is_err());
            prop_assert_eq!(Message::take(&mut &sent[..]).unwrap(), message);
        }
    }
}
