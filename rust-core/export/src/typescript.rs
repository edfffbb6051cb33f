//! TypeScript's names for the types that implement `reply::Value`.

use syn::{GenericArgument, PathArguments, Type};

/// The type that the decoder gives for a Rust type. Any other name is that of a struct which derives `Value`.
pub fn type_of(rust: &Type) -> String {
    let last = match rust {
        Type::Tuple(unit) if unit.elems.is_empty() => return "undefined".into(),
        Type::Reference(reference) => return type_of(&reference.elem),
        Type::Path(path) => path.path.segments.last().expect("a name"),
        _ => panic!("An export cannot return this type."),
    };
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(list) => list.args.first(),
        _ => None,
    };
    match (last.ident.to_string().as_str(), inner) {
        ("Result", Some(GenericArgument::Type(value))) => type_of(value),
        ("Option", Some(GenericArgument::Type(value))) => format!("{} | undefined", type_of(value)),
        ("List", Some(GenericArgument::Type(item))) => format!("Array<{}>", type_of(item)),
        ("Vec" | "Secret", _) => "Uint8Array<ArrayBuffer>".into(),
        ("str" | "Text" | "Hex", _) => "string".into(),
        ("u8" | "u32" | "usize", _) => "number".into(),
        ("bool", _) => "boolean".into(),
        (name, _) => name.into(),
    }
}

pub fn camel_case(snake_case: &str) -> String {
    let mut words = snake_case.split('_');
    let first = words.next().unwrap_or_default().to_string();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
