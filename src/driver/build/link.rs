//! Separate compiling and linking.

use std::collections::HashSet;
use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::ptr::null_mut;
use std::rc::Rc;

use super::{BuildRequest, breaks_on_empty_kernels, fill_types, unresolved_names};
use crate::driver::device::Quirk;
use crate::driver::program::{Program, Stage, address, addresses, c_options, pointer, raws};
use crate::driver::sys::{self, optional};
use crate::error::Result;
use crate::source::{self, Origin, Unit};
use crate::types::{Signature, Takes};

/// The objects of a library that was linked here, or else the program itself.
fn objects_of(input: &Rc<Program>) -> &[Rc<Program>] {
    if input.objects.is_empty() { std::slice::from_ref(input) } else { &input.objects }
}

fn count_undescribed(program: &Program) -> usize {
    let params = program.signatures.iter().flat_map(|signature| &signature.params);
    params.filter(|param| param.takes() == Takes::Unknown).count()
}

/// The program that a link made, which is released if the link was interrupted and nobody takes it.
struct Linked(usize);

impl Drop for Linked {
    fn drop(&mut self) {
        // SAFETY: this is the new program's one reference.
        let _ = unsafe { call!(clReleaseProgram(pointer(self.0))) };
    }
}

/// Links the programs `inputs`. A link that fails may still give a program, for its log.
fn link(context: usize, devices: &[usize], inputs: &[usize], options: &CStr) -> Result<(Linked, Result<()>)> {
    let mut status = 0;
    // SAFETY: the lists and the options outlive the call, which has no callback.
    let raw = unsafe {
        sys::table()?.clLinkProgram(
            pointer(context),
            devices.len() as u32,
            devices.as_ptr().cast(),
            options.as_ptr(),
            inputs.len() as u32,
            inputs.as_ptr().cast(),
            None,
            null_mut(),
            &raw mut status,
        )
    };
    let linked = sys::check(raw.map(|_| status), "clLinkProgram");
    match raw.filter(|raw| !raw.is_null()) {
        Some(raw) => Ok((Linked(address(raw)), linked)),
        None => linked.and(fail!(cl::CL_LINK_PROGRAM_FAILURE, "clLinkProgram gave no program")),
    }
}

impl BuildRequest {
    pub fn compile_source(&self, parts: &[Origin]) -> Result<Rc<Program>> {
        self.check_devices()?;
        let unit = source::assemble(parts, &self.settings)?;
        let mut object = match self.compile_text(&unit.text, &unit, true) {
            Err(error) if breaks_on_empty_kernels(&error) => self.compile_text(&unit.text, &unit, false)?,
            compiled => compiled?,
        };
        object.source = Some(unit.text.clone());
        object.unit = Some(unit);
        Ok(Rc::new(object))
    }

    fn compile_text(&self, text: &str, unit: &Unit, describe: bool) -> Result<Program> {
        let mut object = Program::from_text(&self.context, &self.devices, text)?;
        let compiled = object.compile_step(&unit.options, describe).and_then(|step| self.run(step));
        self.conclude(object, compiled, "compile", &unit.options, Some(unit))
    }

    fn check_inputs(&self, inputs: &[Rc<Program>]) -> Result<()> {
        if inputs.is_empty() {
            return fail!("the list of programs is empty");
        }
        self.check_devices()?;
        if let Some(device) = self.devices.iter().find(|on| on.number(cl::CL_DEVICE_LINKER_AVAILABLE) == 0) {
            return Err(device.lacks("linking programs"));
        }
        let links_by_position = self.devices[0].has_quirk(Quirk::LinksByPosition);
        let mut seen = HashSet::new();
        for (index, input) in inputs.iter().enumerate() {
            let what = format!("program {}", index + 1);
            self.context.check_owns(&input.context, &what)?;
            let lacking = self.devices.iter().find(|device| !raws(&input.devices).contains(&device.raw()));
            let fault = if input.stage == Stage::Executable {
                "is already an executable; ctx:compile makes objects to link".into()
            } else if let Some(device) = lacking {
                format!("was not compiled for {}", device.name)
            } else if links_by_position && raws(&input.devices) != raws(&self.devices) {
                "was compiled for another list of devices than the link's, which PoCL does not allow".into()
            } else if !objects_of(input).iter().all(|object| seen.insert(object.raw())) {
                "brings in an object for the second time".into()
            } else {
                continue;
            };
            return fail!(cl::CL_INVALID_PROGRAM, "{what} {fault}");
        }
        Ok(())
    }

    pub fn link(&self, inputs: &[Rc<Program>], library: bool) -> Result<Rc<Program>> {
        self.check_inputs(inputs)?;
        let objects: Vec<_> = inputs.iter().flat_map(objects_of).cloned().collect();
        let options = self.settings.options.as_str();
        let asked_by_option = options.split_whitespace().any(|option| option == "-create-library");
        if library || asked_by_option {
            let flag = if asked_by_option { "" } else { "-create-library" };
            let mut library = self.link_once(inputs, format!("{flag} {options}").trim())?;
            (library.stage, library.objects) = (Stage::Library, objects);
            return Ok(Rc::new(library));
        }
        let mut program = match self.link_once(inputs, options) {
            Err(error) if breaks_on_empty_kernels(&error) => self.link_undescribed(&objects)?,
            linked => linked?,
        };
        // Oclgrind finds that a function is missing only when it makes a kernel.
        program.signatures = program
            .read_signatures()
            .map_err(|error| self.failure(&error, "link", options, String::new()))?;
        // Intel does not describe a library's kernels. PoCL describes none unless the linker is asked, with
        // an option that Intel's refuses.
        let has_library = inputs.iter().any(|input| !input.objects.is_empty());
        let retries = has_library.then_some("").into_iter().chain(["-cl-kernel-arg-info"]);
        for flag in retries.filter(|_| objects.iter().any(|object| object.unit.is_some())) {
            if count_undescribed(&program) > 0
                && let Some(mut other) = optional(self.link_once(&objects, &format!("{flag} {options}")))?
            {
                other.signatures = other.read_signatures()?;
                if count_undescribed(&other) < count_undescribed(&program) {
                    program = other;
                }
            }
        }
        program.uneven_groups = objects.iter().any(|object| object.uneven_groups);
        self.resolve_linked_types(&mut program.signatures, &objects)?;
        objects.iter().for_each(|object| program.describe_by(&object.declared));
        Ok(Rc::new(program))
    }

    fn run_linker(&self, inputs: &[Rc<Program>], options: &str) -> Result<(Program, Result<()>)> {
        let (context, devices) = (address(self.context.raw()), addresses(&self.devices));
        let inputs: Vec<_> = inputs.iter().map(|input| address(input.raw())).collect();
        let options = c_options(options)?;
        let (created, outcome) = self.run(move || link(context, &devices, &inputs, &options))?;
        // SAFETY: the reference passes from `created` to the program.
        let program =
            unsafe { Program::adopt(&self.context, &self.devices, pointer(ManuallyDrop::new(created).0)) };
        Ok((program, outcome))
    }

    fn link_once(&self, inputs: &[Rc<Program>], options: &str) -> Result<Program> {
        match self.run_linker(inputs, options) {
            Ok((program, linked)) => self.conclude(program, linked, "link", options, None),
            Err(error) => Err(self.failure(&error, "link", options, String::new())),
        }
    }

    /// Links copies of `objects` that were compiled without asking for signatures.
    fn link_undescribed(&self, objects: &[Rc<Program>]) -> Result<Program> {
        let again = |object: &Rc<Program>| match &object.unit {
            Some(unit) => self.compile_text(&unit.text, unit, false).map(Rc::new),
            None => Ok(object.clone()),
        };
        self.link_once(&objects.iter().map(again).collect::<Result<Vec<_>>>()?, &self.settings.options)
    }

    /// A typedef may mean something else in each object, so it is asked of those that declare the kernel.
    /// Where they disagree, the type stays unknown.
    fn resolve_linked_types(&self, signatures: &mut [Signature], objects: &[Rc<Program>]) -> Result<()> {
        if unresolved_names(signatures).is_empty() {
            return Ok(());
        }
        let declared: Vec<_> = objects
            .iter()
            .map(|object| object.unit.as_ref().map(|unit| source::function_names(&unit.text)))
            .collect();
        let mut answers: Vec<Vec<Signature>> = vec![Vec::new(); signatures.len()];
        for (index, object) in objects.iter().enumerate() {
            let (Some(unit), Some(own)) = (&object.unit, &declared[index]) else { continue };
            // A name that a macro makes is in no text, and could then be any object's.
            let hidden =
                |name| declared.iter().all(|names| names.as_ref().is_some_and(|all| !all.contains(name)));
            let (slots, mut copies): (Vec<_>, Vec<_>) = signatures
                .iter()
                .enumerate()
                .filter(|(_, signature)| own.contains(&signature.name) || hidden(&signature.name))
                .map(|(slot, signature)| (slot, signature.clone()))
                .unzip();
            let names = unresolved_names(&copies);
            let types = self.probe_types(&unit.text, &names, |text| {
                let mut inputs = objects.to_vec();
                inputs[index] = Rc::new(self.compile_text(text, unit, false)?);
                self.link_once(&inputs, &self.settings.options)
            })?;
            fill_types(&mut copies, &names, &types);
            slots.into_iter().zip(copies).for_each(|(slot, copy)| answers[slot].push(copy));
        }
        for (signature, answers) in signatures.iter_mut().zip(answers) {
            for (index, param) in signature.params.iter_mut().enumerate() {
                let mut types = answers.iter().filter_map(|answer| answer.params[index].ty.as_ref());
                if let Some(first) = types.next().filter(|first| types.all(|other| other == *first)) {
                    param.ty = Some(first.clone());
                }
            }
        }
        Ok(())
    }
}
