//! The macros that make a typed Rust function an export: its framing and its TypeScript type follow from its signature.
//!
//! Both expand to calls into the `reply` module of the crate that uses them.
//!
//! ```
//! # mod reply {
//! #     pub fn reply(work: &dyn Fn() -> Vec<u8>) -> Vec<u8> { work() }
//! #     pub fn frame(value: &u8) -> Vec<u8> { vec![*value] }
//! # }
//! /// In TypeScript, `wasm.call((exports) => exports.double(21))` is a `number`.
//! #[pqveil_export::export]
//! fn double(value: u8) -> u8 {
//!     2 * value
//! }
//! # fn main() { assert_eq!(double(21), [42]); }
//! ```

mod typescript;

use proc_macro::TokenStream;
use quote::quote;
use syn::{ItemFn, ItemStruct, ReturnType, Type, parse_macro_input, parse_quote};

/// Exports a function. Its result, or its error, crosses the boundary as one frame.
#[proc_macro_attribute]
pub fn export(_: TokenStream, item: TokenStream) -> TokenStream {
    let ItemFn { attrs, sig, block, .. } = parse_macro_input!(item);
    let (name, inputs) = (sig.ident, sig.inputs);
    let output: Type = match sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, output) => *output,
    };
    let reply_type = format!("Uint8Array & {{ readonly holds: {} }}", typescript::type_of(&output));
    quote! {
        #(#attrs)*
        #[wasm_bindgen::prelude::wasm_bindgen(unchecked_return_type = #reply_type)]
        pub fn #name(#inputs) -> Vec<u8> {
            let work = || -> #output #block;
            crate::reply::reply(&|| crate::reply::frame(&work()))
        }
    }
    .into()
}

/// Lets an export return this struct, which TypeScript gets as an object with the same fields in camel case.
#[proc_macro_derive(Value)]
pub fn derive_value(item: TokenStream) -> TokenStream {
    let ItemStruct { ident, fields, .. } = parse_macro_input!(item);
    let members: Vec<_> = fields.iter().map(|field| field.ident.as_ref().expect("named fields")).collect();
    let names: Vec<String> =
        members.iter().map(|member| typescript::camel_case(&member.to_string())).collect();
    let lines =
        names.iter().zip(&fields).map(|(name, field)| format!("{name}: {};", typescript::type_of(&field.ty)));
    let interface = format!("export interface {ident} {{ {} }}", lines.collect::<Vec<_>>().join(" "));
    quote! {
        impl crate::reply::Value for #ident {
            fn write(&self, frame: &mut crate::reply::Frame) {
                frame.record(&[#(#names),*], &[#(&self.#members),*]);
            }
        }

        const _: () = {
            #[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
            const INTERFACE: &str = #interface;
        };
    }
    .into()
}
