//! Faults and oddities for the suite `command_buffers`, in the signatures that PoCL 7.1 has.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;
use std::ptr::{null, null_mut, with_exposed_provenance_mut};
use std::sync::Mutex;

use clproof_extensions::*;
use opencl_sys::*;

use crate::abi::calls::*;
use crate::abi::host::{load, load_all, load_properties, store};
use crate::abi::query::Query;
use crate::commands::{own, triple};
use crate::objects::{handle, has, number};
use crate::rules::{Fault, Table};
use crate::selection::fire;

type Config = cl_mutable_dispatch_config_khr;

/// Gives a fault the same rule for every function that records a command.
macro_rules! on_each_command {
    ($fault:expr, |$call:pat_param| $rule:expr) => {
        on_each_command!(
            $fault, |$call| $rule;
            CommandBarrierWithWaitList, CommandCopyBuffer, CommandCopyBufferRect, CommandCopyBufferToImage,
            CommandCopyImage, CommandCopyImageToBuffer, CommandFillBuffer, CommandFillImage,
            CommandNdRangeKernel, CommandSVMMemcpy, CommandSVMMemFill
        )
    };
    ($fault:expr, |$call:pat_param| $rule:expr; $($row:ident),*) => {
        $fault$(.rule(|$call: $row| $rule))*
    };
}

pub fn add(t: &mut Table) {
    commands(t);
    captured_arguments(t);
    order(t);
    states(t);
    updates(t);
    oddities(t);
}

fn commands(t: &mut Table) {
    const MOST_LAUNCHES: usize = 256;
    static LAUNCHES: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

    t.add("recorded_launch_loses_third_offset").instead(
        |c: &CommandNdRangeKernel| c.work_dim == 3 && triple(c.global_work_offset)[2] > 0,
        |c| {
            let [x, y, _] = triple(c.global_work_offset);
            let offset = [x, y, 0];
            CommandNdRangeKernel { global_work_offset: offset.as_ptr(), ..c }.forward()
        },
    );
    t.add("recorded_fill_repeats_16_bytes")
        .edit(|c: &CommandFillBuffer| [32, 64, 128].contains(&c.pattern_size), |c| c.pattern_size = 16);
    t.add("recorded_rectangle_packs_its_slices").edit(
        |c: &CommandCopyBufferRect| c.dst_slice_pitch > 0 && triple(c.region)[2] > 1,
        |c| c.dst_slice_pitch = 0,
    );
    t.add("recorded_image_read_ignores_offset")
        .edit(|c: &CommandCopyImageToBuffer| c.dst_offset > 0, |c| c.dst_offset = 0);
    t.add("recorded_image_fill_starts_at_top").instead(
        |c: &CommandFillImage| triple(c.origin)[1] > 0,
        |c| {
            let [x, _, z] = triple(c.origin);
            let origin = [x, 0, z];
            CommandFillImage { origin: origin.as_ptr(), ..c }.forward()
        },
    );
    t.add("recorded_svm_copy_drops_its_tail")
        .edit(|c: &CommandSVMMemcpy| c.size > 4 && !c.size.is_multiple_of(4), |c| c.size -= c.size % 4);
    t.add("long_recording_loses_launches")
        .on_new_command_buffer(|new| _ = LAUNCHES.lock().unwrap().remove(&new))
        .instead(
            |c: &CommandNdRangeKernel| {
                let mut launches = LAUNCHES.lock().unwrap();
                *launches.entry(c.command_buffer.addr()).and_modify(|count| *count += 1).or_insert(1)
                    > MOST_LAUNCHES
            },
            |c| {
                let CommandNdRangeKernel { command_buffer, command_queue, sync_point, .. } = c;
                CommandBarrierWithWaitList { command_buffer, command_queue, sync_point, ..Default::default() }
                    .forward()
            },
        );
}

impl Fault {
    /// Runs `then` on the address of each new command buffer, which a released one may have had.
    fn on_new_command_buffer(&mut self, then: fn(usize)) -> &mut Self {
        self.rule(move |c: CreateCommandBuffer| Some(c.forward().inspect(|new| then(new.addr()))))
    }
}

/// The value of one key in a list of properties.
fn property(list: *const cl_properties, key: impl Into<u64>) -> Option<u64> {
    let key = key.into();
    load_properties(list).into_iter().find_map(|[own, value]| (own == key).then_some(value))
}

fn captured_arguments(t: &mut Table) {
    /// A clone of each kernel as it was first recorded, by command buffer and kernel.
    static FIRST: Mutex<BTreeMap<(usize, usize), usize>> = Mutex::new(BTreeMap::new());

    t.add("kernel_recorded_again_keeps_arguments")
        .on_new_command_buffer(|new| FIRST.lock().unwrap().retain(|&(buffer, _), _| buffer != new))
        .rule(|c: CommandNdRangeKernel| {
            let (key, mut first) = ((c.command_buffer.addr(), c.kernel.addr()), FIRST.lock().unwrap());
            Some(match first.get(&key) {
                Some(&clone) => {
                    fire();
                    CommandNdRangeKernel { kernel: with_exposed_provenance_mut(clone), ..c }.forward()
                }
                None => c.forward().inspect(|()| {
                    first.insert(key, own(CloneKernel { kernel: c.kernel }).expose_provenance());
                }),
            })
        });
    late_arguments(t.add("later_argument_reaches_recording"));
}

/// A recorded launch: its kernel, and its offset, global size and local size, each empty for NULL.
type Recorded = (usize, [Vec<usize>; 3]);

/// Replays a command buffer that holds only launches by launching its kernels, once one has a new argument.
fn late_arguments(fault: &mut Fault) {
    /// The launches of each such command buffer, and whether an argument has been set since it was finalised.
    static LAUNCHES: Mutex<BTreeMap<usize, (Vec<Recorded>, bool)>> = Mutex::new(BTreeMap::new());

    fault
        .on_new_command_buffer(|new| _ = LAUNCHES.lock().unwrap().insert(new, (vec![], false)))
        .rule(|c: CommandNdRangeKernel| {
            Some(c.forward().inspect(|()| {
                let range = [c.global_work_offset, c.global_work_size, c.local_work_size];
                let launch =
                    (c.kernel.expose_provenance(), range.map(|sizes| load_all(sizes, c.work_dim as usize)));
                LAUNCHES
                    .lock()
                    .unwrap()
                    .entry(c.command_buffer.addr())
                    .and_modify(|(all, _)| all.push(launch));
            }))
        })
        .rule(|c: FinalizeCommandBuffer| {
            LAUNCHES
                .lock()
                .unwrap()
                .entry(c.command_buffer.addr())
                .and_modify(|(_, changed)| *changed = false);
            None
        })
        .rule(|c: SetArg| {
            for (launches, changed) in LAUNCHES.lock().unwrap().values_mut() {
                *changed |= launches.iter().any(|(kernel, _)| *kernel == c.kernel.addr());
            }
            None
        })
        .rule(|c: EnqueueCommandBuffer| {
            let (launches, changed) = LAUNCHES.lock().unwrap().get(&c.command_buffer.addr())?.clone();
            (changed && !is_recording(c.command_buffer)).then(|| launch_directly(c, &launches))
        });
    on_each_command!(fault, |c| {
        LAUNCHES.lock().unwrap().remove(&c.command_buffer.addr());
        None
    });
}

fn launch_directly(replay: EnqueueCommandBuffer, launches: &[Recorded]) -> Outcome {
    fire();
    let recorded = || handle(&ask(replay.command_buffer, CL_COMMAND_BUFFER_QUEUES_KHR));
    let queue = load(replay.queues).unwrap_or_else(recorded);
    let (waits, wait_list) = (replay.num_events_in_wait_list, replay.event_wait_list);
    for (kernel, range) in launches {
        let (kernel, dimensions) = (with_exposed_provenance_mut(*kernel), range[1].len() as cl_uint);
        let [offset, global, local] =
            range.each_ref().map(|sizes| if sizes.is_empty() { null() } else { sizes.as_ptr() });
        Launch { queue, kernel, dimensions, offset, global, local, waits, wait_list, event: null_mut() }
            .forward()?;
    }
    Marker { queue, waits: 0, wait_list: null(), event: replay.event }.forward()
}

fn order(t: &mut Table) {
    t.add("launch_waits_for_one_sync_point").edit(
        |c: &CommandNdRangeKernel| c.num_sync_points_in_wait_list > 1,
        |c| c.num_sync_points_in_wait_list = 1,
    );
    t.add("recorded_barrier_without_list_dropped").instead(
        |c: &CommandBarrierWithWaitList| {
            c.num_sync_points_in_wait_list == 0
                && c.sync_point_wait_list.is_null()
                && c.sync_point.is_null()
                && c.mutable_handle.is_null()
                && is_recording(c.command_buffer)
        },
        |_| Ok(()),
    );
    t.add("replay_waits_for_one_event")
        .edit(|c: &EnqueueCommandBuffer| c.num_events_in_wait_list > 1, |c| c.num_events_in_wait_list = 1);
    t.add("replay_ignores_another_queue").edit(
        |c: &EnqueueCommandBuffer| {
            let recorded = ask(c.command_buffer, CL_COMMAND_BUFFER_QUEUES_KHR);
            c.num_queues == 1 && load(c.queues).is_some_and(|queue| recorded != queue.addr().to_ne_bytes())
        },
        |c| (c.num_queues, c.queues) = (0, null_mut()),
    );
}

fn ask(command_buffer: cl_command_buffer_khr, param_name: cl_command_buffer_info_khr) -> Vec<u8> {
    GetCommandBufferInfo { command_buffer, param_name, ..Default::default() }.fetch().unwrap_or_default()
}

fn is_recording(buffer: cl_command_buffer_khr) -> bool {
    ask(buffer, CL_COMMAND_BUFFER_STATE_KHR) == CL_COMMAND_BUFFER_STATE_RECORDING_KHR.to_ne_bytes()
}

fn states(t: &mut Table) {
    t.add("fill_recorded_after_finalising").on_error(
        |_: &CommandFillBuffer| true,
        CL_INVALID_OPERATION,
        |_| Ok(()),
    );
    t.add("command_buffer_properties_lose_end")
        .answer::<GetCommandBufferInfo>(CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR, |list| {
            list.truncate(list.len().saturating_sub(size_of::<cl_properties>()))
        });
}

fn update(command_buffer: cl_command_buffer_khr, configs: &[Config]) -> Outcome {
    let types = vec![CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR; configs.len()];
    let mut pointers: Vec<*const c_void> = configs.iter().map(|config| (&raw const *config).cast()).collect();
    let (num_configs, config_types) = (configs.len() as cl_uint, types.as_ptr());
    UpdateMutableCommands { command_buffer, num_configs, config_types, configs: pointers.as_mut_ptr() }
        .forward()
}

/// The configurations of an update; none if its lists are invalid.
fn configs(c: &UpdateMutableCommands) -> Vec<Config> {
    let count = c.num_configs as usize;
    if load_all(c.config_types, count) != vec![CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR; count] {
        return vec![];
    }
    load_all(c.configs, count)
        .into_iter()
        .map(|config| load(config.cast()))
        .collect::<Option<_>>()
        .unwrap_or_default()
}

impl Fault {
    /// Changes each configuration of an update for which `when` holds.
    fn edit_configs(&mut self, when: fn(&Config) -> bool, edit: fn(&mut Config)) -> &mut Self {
        self.instead(
            move |c: &UpdateMutableCommands| configs(c).iter().any(when),
            move |c| {
                let mut configs = configs(&c);
                configs.iter_mut().filter(|config| when(config)).for_each(edit);
                update(c.command_buffer, &configs)
            },
        )
    }
}

/// Whether an update makes a command's first dimension smaller.
fn shrinks(config: &Config) -> bool {
    let (command, param_name) = (config.command, CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR);
    load(config.global_work_size).filter(|_| !command.is_null()).is_some_and(|size| {
        let sizes = GetMutableCommandInfo { command, param_name, ..Default::default() }.fetch();
        (size as u64) < number(&sizes.unwrap_or_default())
    })
}

/// PoCL 7.1 can update a launch's range, but not its arguments.
fn updates(t: &mut Table) {
    /// The command buffers that have been updated.
    static UPDATED: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

    t.add("update_reaches_only_first_command")
        .edit(|c: &UpdateMutableCommands| c.num_configs > 1, |c| c.num_configs = 1);
    t.add("update_of_size_drops_new_offset").edit_configs(
        |config| !config.global_work_size.is_null() && !config.global_work_offset.is_null(),
        |config| config.global_work_offset = null(),
    );
    t.add("update_ignores_local_size")
        .edit_configs(|config| !config.local_work_size.is_null(), |config| config.local_work_size = null());
    t.add("update_never_shrinks_a_launch").edit_configs(shrinks, |config| config.global_work_size = null());
    t.add("only_first_update_is_applied")
        .on_new_command_buffer(|new| _ = UPDATED.lock().unwrap().remove(&new))
        .instead(
            |c: &UpdateMutableCommands| UPDATED.lock().unwrap().contains(&c.command_buffer.addr()),
            |_| Ok(()),
        )
        .rule(|c: UpdateMutableCommands| {
            Some(c.forward().inspect(|()| _ = UPDATED.lock().unwrap().insert(c.command_buffer.addr())))
        });
    t.add("update_before_finalising_accepted").on_error(
        |c: &UpdateMutableCommands| is_recording(c.command_buffer),
        CL_INVALID_OPERATION,
        |_| Ok(()),
    );
    t.add("mutable_local_size_reads_global").edit(
        |c: &GetMutableCommandInfo| c.param_name == CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR,
        |c| c.param_name = CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR,
    );
}

fn oddities(t: &mut Table) {
    const LOCAL_SIZE: u64 = CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR;
    const MASK: cl_sync_point_khr = 0x5a5a_0055;

    on_each_command!(t.add("sync_points_are_scattered"), |mut c| {
        fire();
        let given = load_all(c.sync_point_wait_list, c.num_sync_points_in_wait_list as usize);
        let waits: Vec<_> = given.into_iter().map(|point| point ^ MASK).collect();
        if !waits.is_empty() {
            c.sync_point_wait_list = waits.as_ptr();
        }
        Some(c.forward().inspect(|()| store(c.sync_point, load(c.sync_point).unwrap_or_default() ^ MASK)))
    });
    t.add("no_simultaneous_use")
        .number::<DeviceInfo>(CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, |bits| {
            bits & !CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR
        })
        .refuse(
            |c: &CreateCommandBuffer| {
                let flags = property(c.properties, CL_COMMAND_BUFFER_FLAGS_KHR);
                flags.is_some_and(|flags| {
                    flags & !CL_COMMAND_BUFFER_MUTABLE_KHR == CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR
                })
            },
            CL_INVALID_PROPERTY,
        );
    t.add("local_size_is_not_mutable")
        .number::<DeviceInfo>(CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR, |bits| bits & !LOCAL_SIZE)
        .refuse(
            |c: &CommandNdRangeKernel| {
                let fields = property(c.properties, CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR);
                let defined = 2 * CL_MUTABLE_DISPATCH_EXEC_INFO_KHR - 1;
                fields.is_some_and(|fields| has(defined, fields) && has(fields, LOCAL_SIZE))
            },
            CL_INVALID_OPERATION,
        )
        .refuse(
            |c: &UpdateMutableCommands| configs(c).iter().any(|config| !config.local_work_size.is_null()),
            CL_INVALID_OPERATION,
        );
}
