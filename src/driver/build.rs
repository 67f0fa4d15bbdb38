//! Turns source or binaries into a built program with signatures, through the disk cache.

use std::rc::Rc;

use opencl_sys as cl;

use super::{Arg, Buffer, Context, Device, Kernel, NoErrands, Order, Program, Queue, Range, Span, Waiter};
use crate::cache::{self, Entry, Key};
use crate::error::{Error, Result};
use crate::source::{self, Origin, Settings, Unit, probe};
use crate::types::{Param, Signature};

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

impl Recipe {
    fn check_devices(&self) -> Result<()> {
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
                let program = self.compile(&unit)?;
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

    pub fn build_binaries(&self, binaries: &[Vec<u8>]) -> Result<Rc<Program>> {
        self.check_devices()?;
        let program = Program::of_binaries(&self.context, &self.devices, binaries)?;
        Ok(Rc::new(self.finish(program, &self.settings.options, true, source::tidy_log)?))
    }

    /// Builds `program`, and reads its log and signatures.
    fn finish(
        &self,
        mut program: Program,
        options: &str,
        describe: bool,
        tidy: impl Fn(&str) -> String,
    ) -> Result<Program> {
        let built = program.build(options, describe);
        program.log = program.read_log(tidy);
        if let Err(error) = built {
            let names: Vec<_> = self.devices.iter().map(|device| device.name.as_str()).collect();
            let with = if options.is_empty() { String::new() } else { format!(" with options '{options}'") };
            let (code, message) = (
                error.code().unwrap_or(cl::CL_BUILD_PROGRAM_FAILURE),
                format!("the build{with} failed on {}", names.join(", ")),
            );
            return Err(Error::build(code, message, program.log));
        }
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

    fn compile(&self, unit: &Unit) -> Result<Program> {
        let mut program = match self.build_text(&unit.text, unit, true) {
            Err(error) if error.to_string().contains("Parsing error near '}'") => {
                self.build_around_empty_kernels(unit)?
            }
            built => built?,
        };
        let unresolved = |param: &&mut Param| param.ty.is_none() && param.base_name().is_some();
        let mut params: Vec<_> = program
            .signatures
            .iter_mut()
            .flat_map(|signature| &mut signature.params)
            .filter(unresolved)
            .collect();
        let mut names: Vec<String> =
            params.iter().filter_map(|param| param.base_name().map(String::from)).collect();
        names.sort_unstable();
        names.dedup();
        if names.is_empty() {
            return Ok(program);
        }
        for plan in probe::plans(&unit.text, &names) {
            let words = match self.run_probe(unit, &plan) {
                Err(error) if error.code() == Some(cl::CL_BUILD_PROGRAM_FAILURE) => continue,
                words => words.map_err(|error| error.within("reading the layout of the kernels' types"))?,
            };
            let types = plan.read(&words);
            for param in &mut params {
                let at = names.iter().position(|name| Some(name.as_str()) == param.base_name());
                param.ty = at.and_then(|at| types.get(at)?.clone());
            }
            break;
        }
        Ok(program)
    }

    /// Drivers leave typedefs unresolved, so a small kernel added to the source reports what they mean.
    fn run_probe(&self, unit: &Unit, plan: &probe::Probe) -> Result<Vec<u64>> {
        let (context, devices) = (&self.context, &self.devices[..1]);
        let mut program = Program::of_text(context, devices, &format!("{}\n{}", unit.text, plan.text))?;
        program.build(&unit.options, false)?;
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
