use super::*;

const KERNELS: &[u8] = include_bytes!("../../../spec/core/programs/spirv/kernels.spv");

#[test]
fn reads_constants_and_parameters() {
    let module = Module::parse(KERNELS).unwrap();
    let constants: Vec<_> = module.constants.iter().map(|(id, scalar)| (*id, scalar.name())).collect();
    assert_eq!(constants, [(0, "long"), (1, "int"), (2, "float"), (7, "bool")]);
    assert_eq!(
        module.kernels[1].to_string(),
        "mixed(global float *arg1, global const float *arg2, float arg3, int arg4, int2 arg5, \
         struct Item arg6, local int *arg7)"
    );
    let sizes: Vec<_> =
        module.kernels[1].params.iter().filter_map(|param| Some(param.ty.as_ref()?.size)).collect();
    assert_eq!(sizes, [4, 4, 8, 8]);
}

#[test]
fn reads_either_byte_order() {
    let swapped: Vec<_> = KERNELS.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(Module::parse(&swapped).unwrap().words, Module::parse(KERNELS).unwrap().words);
}

#[test]
fn refuses_every_cut() {
    for length in 0..KERNELS.len() {
        assert!(Module::parse(&KERNELS[..length]).is_err(), "{length}");
    }
}

#[test]
fn no_changed_byte_panics() {
    for at in 0..KERNELS.len() {
        for byte in [0, 7, 0xFF] {
            let mut bytes = KERNELS.to_vec();
            bytes[at] = byte;
            let _ = Module::parse(&bytes);
        }
    }
}
