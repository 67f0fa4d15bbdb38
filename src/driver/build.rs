//! Turns source into a built program with signatures, through the disk cache.

use std::collections::BTreeSet;
use std::rc::Rc;

use opencl_sys as cl;

use super::{Arg, Buffer, Context, Device, Kernel, NoErrands, Order, Program, Queue, Range, Span, Waiter};
use crate::cache::{self, Entry, Key};
use crate::error::{Error, Result};
use crate::source::{self, Origin, Settings, Unit, probe};
use crate::types::{Param, Signature, Type};

/// Environment variables through which drivers take further build options.
const OPTION_VARIABLES: [&str; 4] = [
    "POCL_EXTRA_BUILD_FLAGS",
    "AMD_OCL_BUILD_OPTIONS",
    "AMD_OCL_BUILD_OPTIONS_APPEND",
    "OCLGRIND_BUILD_OPTIONS",
];

/// How to build a program.
pub struct Recipe {
    pub context: Rc<Context>,
    pub devices: Vec<Rc<Device>>,
    pub settings: Settings,
    pub cache: bool,
}

/// Whether `error` is NVIDIA's, over a kernel without parameters that it was asked to describe.
pub(super) fn breaks_on_empty_kernels(error: &Error) -> bool {
    error.to_string().contains("Parsing error near '}'")
}

/// The names of the types that the driver left unresolved, sorted.
pub(super) fn unresolved_names(signatures: &[Signature]) -> Vec<String> {
    let params = signatures.iter().flat_map(|signature| &signature.params).filter(|param| param.ty.is_none());
    params.filter_map(Param::base_name).collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
}

pub(super) fn fill_types(signatures: &mut [Signature], names: &[String], types: &[Option<Rc<Type>>]) {
    for param in signatures.iter_mut().flat_map(|signature| &mut signature.params) {
        if let Some(at) = names.iter().position(|name| Some(name.as_str()) == param.base_name()) {
            param.ty = types.get(at).cloned().flatten();
        }
    }
}

impl Recipe {
    pub(super) fn check_devices(&self) -> Result<()> {
        if self.devices.is_empty() {
            return Err(Error::invalid("the list of devices is empty"));
        }
        self.devices.iter().try_for_each(|device| self.context.check_device(device))
    }

    pub fn build_source(&self, parts: &[Origin]) -> Result<Rc<Program>> {
        self.check_devices()?;
        let unit = source::assemble(parts, &self.settings)?;
        let key = if self.cache && unit.cacheable { Some(self.key(&unit)?) } else { None };
        let mut program = match key.as_ref().and_then(|key| self.restore(key, &unit)) {
            Some(program) => program,
            None => {
                let program = self.build_unit(&unit)?;
                if let Some(key) = key.filter(|_| !program.signatures.is_empty())
                    && let Ok(binaries) = program.binaries()
                {
                    cache::store(
                        &key,
                        &Entry { binaries, log: program.log.clone(), signatures: program.signatures.clone() },
                    );
                }
                program
            }
        };
        program.source = Some(unit.text);
        Ok(Rc::new(program))
    }

    /// The error for a `step` that failed.
    pub(super) fn failure(&self, error: &Error, step: &str, options: &str, log: String) -> Error {
        let names: Vec<_> = self.devices.iter().map(|device| device.name.as_str()).collect();
        let with = if options.is_empty() { String::new() } else { format!(" with options '{options}'") };
        // A log says it better than the error callback.
        let cause = error.cause();
        let said = cause.find("; ").filter(|_| log.is_empty()).map_or("", |start| &cause[start..]);
        let silent_link =
            said.is_empty() && log.is_empty() && error.code() == Some(cl::CL_LINK_PROGRAM_FAILURE);
        let said = if silent_link { "; is a function defined nowhere, or twice?" } else { said };
        let message = format!("the {step}{with} failed on {}{said}", names.join(", "));
        Error::build(error.code().unwrap_or(cl::CL_BUILD_PROGRAM_FAILURE), message, log)
    }

    /// Reads the log of `program`, whose `step` ended in `outcome`.
    pub(super) fn conclude(
        &self,
        mut program: Program,
        outcome: Result<()>,
        step: &str,
        options: &str,
        tidy: impl Fn(&str) -> String,
    ) -> Result<Program> {
        program.log = program.read_log(tidy);
        match outcome {
            Ok(()) => Ok(program),
            Err(error) => Err(self.failure(&error, step, options, program.log)),
        }
    }

    /// Builds `program`, and reads its log and signatures.
    pub(super) fn finish(
        &self,
        mut program: Program,
        options: &str,
        describe: bool,
        tidy: impl Fn(&str) -> String,
    ) -> Result<Program> {
        let built = program.build(options, describe);
        let mut program = self.conclude(program, built, "build", options, tidy)?;
        program.signatures = program.read_signatures()?;
        Ok(program)
    }

    fn build_text(&self, text: &str, unit: &Unit, describe: bool) -> Result<Program> {
        let program = Program::of_text(&self.context, &self.devices, text)?;
        self.finish(program, &unit.options, describe, |log| unit.tidy_log(log))
    }

    /// Asked to describe a kernel that has no parameters, NVIDIA's compiler writes broken PTX. So the
    /// program is built without asking, and the signatures come from a copy in which those kernels have one.
    fn build_around_empty_kernels(&self, unit: &Unit) -> Result<Program> {
        let mut program = self.build_text(&unit.text, unit, false)?;
        let (empty, others): (Vec<_>, Vec<_>) =
            program.signatures.iter_mut().partition(|signature| signature.params.is_empty());
        let macros: String = empty
            .iter()
            .map(|Signature { name, .. }| format!("#define {name}(none) {name}(int luacl_unused)\n"))
            .collect();
        let copy =
            self.build_text(&(macros + &unit.text), unit, true).map_or(Vec::new(), |copy| copy.signatures);
        for signature in others {
            if let Some(found) = copy.iter().find(|found| found.name == signature.name) {
                *signature = found.clone();
            }
        }
        Ok(program)
    }

    fn build_unit(&self, unit: &Unit) -> Result<Program> {
        let mut program = match self.build_text(&unit.text, unit, true) {
            Err(error) if breaks_on_empty_kernels(&error) => self.build_around_empty_kernels(unit)?,
            built => built?,
        };
        let names = unresolved_names(&program.signatures);
        let types = self.probe_types(&unit.text, &names, |text| {
            let mut probe = Program::of_text(&self.context, &self.devices[..1], text)?;
            probe.build(&unit.options, false).map(|()| probe)
        })?;
        fill_types(&mut program.signatures, &names, &types);
        Ok(program)
    }

    /// Drivers leave typedefs unresolved, so a small kernel added to `text` reports what `names` mean.
    /// `build` makes an executable of the two.
    pub(super) fn probe_types(
        &self,
        text: &str,
        names: &[String],
        build: impl Fn(&str) -> Result<Program>,
    ) -> Result<Vec<Option<Rc<Type>>>> {
        const REFUSALS: [i32; 3] =
            [cl::CL_BUILD_PROGRAM_FAILURE, cl::CL_COMPILE_PROGRAM_FAILURE, cl::CL_LINK_PROGRAM_FAILURE];
        let plans = if names.is_empty() { Vec::new() } else { probe::plans(text, names) };
        for plan in plans {
            match build(&format!("{text}\n{}", plan.text)).and_then(|program| self.run_probe(program, &plan))
            {
                Ok(words) => return Ok(plan.read(&words)),
                Err(error) if error.code().is_some_and(|code| REFUSALS.contains(&code)) => {}
                Err(error) => return Err(error.within("reading the layout of the kernels' types")),
            }
        }
        Ok(Vec::new())
    }

    fn run_probe(&self, mut program: Program, plan: &probe::Probe) -> Result<Vec<u64>> {
        let (context, devices) = (&self.context, &self.devices);
        program.signatures = program.read_signatures()?;
        let kernel = Kernel::new(&Rc::new(program), Some(probe::KERNEL))?;
        let answer = Span::zeroed(&context.session, plan.words.max(1) * size_of::<u64>())?;
        let buffer = Buffer::new(context, answer.size(), cl::CL_MEM_READ_WRITE, Some(&answer), None)?;
        kernel.set(0, Arg::Buffer(buffer.clone()))?;
        let queue = Queue::new(context, &devices[0], false, true)?;
        queue.launch(&kernel, &Range::of(1), &Order::default())?;
        queue.transfer(
            queue.plan_bytes(super::Way::Read, &buffer, 0, answer.clone())?,
            false,
            &Order::default(),
        )?;
        Waiter::new(&context.session, &mut NoErrands, None).for_queue(&queue)?;
        answer.read(|bytes| bytes.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word)).collect())
    }

    /// Everything that decides the binary.
    fn key(&self, unit: &Unit) -> Result<Key> {
        let mut facts = Vec::new();
        for device in &self.devices {
            facts.push(device.platform.query(cl::CL_PLATFORM_VERSION)?);
            for id in [
                cl::CL_DEVICE_NAME,
                cl::CL_DEVICE_VENDOR,
                cl::CL_DEVICE_VERSION,
                cl::CL_DRIVER_VERSION,
                cl::CL_DEVICE_EXTENSIONS,
            ] {
                facts.push(device.query(id)?);
            }
        }
        let variables =
            OPTION_VARIABLES.map(|name| std::env::var_os(name).unwrap_or_default().into_encoded_bytes());
        let ours = [env!("CARGO_PKG_VERSION"), &unit.text, &unit.options].map(str::as_bytes);
        Ok(Key::new(
            ours.into_iter()
                .chain(facts.iter().map(|fact| &fact[..]))
                .chain(variables.iter().map(Vec::as_slice)),
        ))
    }

    /// The cached program, unless there is none or the driver refuses it.
    fn restore(&self, key: &Key, unit: &Unit) -> Option<Program> {
        let entry = cache::load(key)?;
        let mut program = Program::of_binaries(&self.context, &self.devices, &entry.binaries).ok()?;
        program.build(&unit.options, true).ok()?;
        (program.log, program.signatures, program.cached) = (entry.log, entry.signatures, true);
        Some(program)
    }
}
