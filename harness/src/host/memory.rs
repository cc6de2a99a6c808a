//! How much memory the host can spare, and how much this process holds.

use std::path::Path;

/// The bytes that this process could take now: the least of what the machine has available and
/// what each control group above the process, and its own limits, leave it.
pub fn free_host_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // `sysinfo` reads only the root group, and batch systems put their limits further down.
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let rooms = cgroup_room(Path::new("/sys/fs/cgroup"), &membership)
        .into_iter()
        .chain(super::shortage::room_to_map());
    rooms.fold(system.available_memory(), u64::min)
}

/// The bytes of memory that this process holds now.
pub fn resident_memory() -> u64 {
    let (mut system, own) = (sysinfo::System::new(), sysinfo::Pid::from_u32(std::process::id()));
    let memory = sysinfo::ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::Some(&[own]), false, memory);
    system.process(own).expect("this process exists").memory()
}

fn cgroup_room(mount: &Path, membership: &str) -> Option<u64> {
    let rooms = membership.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, files) = match controllers {
            "" => (mount.to_owned(), ["memory.max", "memory.current", "inactive_file"]),
            "memory" => (
                mount.join("memory"),
                ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"],
            ),
            _ => return None,
        };
        Path::new(path.trim_start_matches('/'))
            .ancestors()
            .filter_map(|group| room(&root.join(group), files))
            .min()
    });
    rooms.min()
}

/// `None` where the group has no limit. Idle page cache counts as free, since it is given up on demand.
fn room(group: &Path, [limit, usage, idle_cache]: [&str; 3]) -> Option<u64> {
    let read = |name| std::fs::read_to_string(group.join(name)).ok();
    let number = |name| read(name)?.trim().parse::<u64>().ok();
    let statistics = read("memory.stat").unwrap_or_default();
    let idle = statistics.lines().find_map(|line| line.strip_prefix(idle_cache)?.trim().parse().ok());
    Some(number(limit)?.saturating_sub(number(usage)?.saturating_sub(idle.unwrap_or(0))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::folder_of;

    #[test]
    fn the_tightest_ancestor_counts() {
        let root = folder_of(&[
            ("job/memory.max", "1000\n"),
            ("job/memory.current", "700\n"),
            ("job/memory.stat", "anon 500\ninactive_file 200\n"),
            ("job/step/memory.max", "max\n"),
            ("job/step/memory.current", "10\n"),
        ]);
        assert_eq!(cgroup_room(root.path(), "0::/job/step\n"), Some(500));
        assert_eq!(cgroup_room(root.path(), "0::/other\n"), None);
    }

    #[test]
    fn a_container_sees_its_version_1_limit_at_the_root() {
        let root =
            folder_of(&[("memory/memory.limit_in_bytes", "100"), ("memory/memory.usage_in_bytes", "30")]);
        assert_eq!(cgroup_room(root.path(), "5:cpu:/docker/a\n4:memory:/docker/a\n"), Some(70));
    }
}
