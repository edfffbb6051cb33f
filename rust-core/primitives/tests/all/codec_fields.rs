use pqveil_primitives::codec::fields;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[test]
fn each_field_follows_its_length() {
    assert_eq!(*fields::join(&[&[7, 8], &[], &[9]]), [2, 0, 0, 0, 7, 8, 0, 0, 0, 0, 1, 0, 0, 0, 9]);
    assert!(fields::join(&[]).is_empty());
}

#[test]
fn a_list_gives_its_fields_back_even_empty_ones() {
    let parts: [&[u8]; 5] = [&[], &[1; 255], &[2; 256], &[3; 65_537], &[]];
    let list = fields::join(&parts);
    assert!(fields::each(&list).eq(parts));
    assert!(fields::split::<3>(&list) == parts[..3]);
    assert_eq!(fields::each(&[]).count(), 0);
}
