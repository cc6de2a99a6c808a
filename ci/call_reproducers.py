"""Counts the known defects of the host API whose C reproducer fails on their driver and passes on another.

Give it two drivers or more. Where each of them has the defect, or skips its test, only the failure is seen. For each, it runs the suites under --strict --repro, and then each C program on all drivers.
It fails if fewer than nine in ten of the defects that the runs met have such a program.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SUITES = ["api_errors::", "buffer_flags::", "events::", "objects::", "programs::"]


def records(clproof: Path, driver: Path, filters: list[str], folder: Path) -> dict[str, dict[str, Any]]:
    folder.mkdir(parents=True, exist_ok=True)
    results = folder / "results.jsonl"
    options = ["--strict", "--retries", "0", "--timeout", "30", "--skip", "random_programs::", "--quiet"]
    command = [clproof, "test", *filters, *options, "--driver", driver, "--repro", folder, "--json", results]
    if not results.exists():
        subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, check=False)
    return {line["id"]: line for line in map(json.loads, results.read_text().splitlines()) if line["type"] == "test"}


def lacks(record: dict[str, Any] | None, example: dict[str, str]) -> bool:
    """Whether a driver ran the whole test, and did not fail in the example's sub-case."""
    if record is None or record["status"] not in ("pass", "warn", "fail") or record.get("skipped"):
        return False
    is_whole = record.get("failure_count", 0) <= len(record.get("failures", []))
    return is_whole and all(own["input"] != example["input"] for own in record.get("failures", []))


def exit_code(program: Path, driver: Path) -> int | None:
    with tempfile.TemporaryDirectory() as vendors:
        library = driver.read_text() if driver.suffix == ".icd" else str(driver)
        Path(vendors, "driver.icd").write_text(library)
        environment = {**os.environ, "OCL_ICD_VENDORS": vendors + "/", "OCL_ICD_FILENAMES": ""}
        try:
            return subprocess.run(
                program, env=environment, cwd=program.parent, capture_output=True, timeout=40, check=False
            ).returncode
        except subprocess.TimeoutExpired:
            return None


def trouble(record: dict[str, Any], example: dict[str, str], folder: Path, driver: Path, others: list[Path]) -> str:
    """Why no program of this test shows the defect, or nothing."""
    words = f"{example['input']}: expected {example['expected']}".removeprefix(": ").splitlines()[0]
    sources = folder.glob(record["id"].replace("::", ".") + ".on.*.c")
    source = next((own for own in sources if words in own.read_text().partition("*/\n#")[0]), None)
    if source is None:
        return "no program: " + "; ".join(record.get("warnings", []))[-100:]
    program = source.with_suffix(".out")
    compiler = ["cc", "-std=c99", "-Wall", "-Wextra", "-Werror", str(source), "-o", str(program), "-lOpenCL", "-lm"]
    if subprocess.run(compiler, capture_output=True, check=False).returncode:
        return f"{source} does not compile"
    own = exit_code(program, driver)
    if own in (0, 2, None):
        return f"{source} gives {own} on its driver"
    return "" if not others or any(exit_code(program, other) == 0 for other in others) else f"{source} passes nowhere"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clproof", type=Path)
    parser.add_argument("folder", type=Path, help="for the programs; a run whose results are there is not made again")
    parser.add_argument("drivers", type=Path, nargs="+", help=".icd files or libraries")
    parser.add_argument("--filter", action="append")
    arguments = parser.parse_args()
    folders = {driver: arguments.folder.resolve() / str(place) for place, driver in enumerate(arguments.drivers)}
    runs = {own: records(arguments.clproof.resolve(), own, arguments.filter or SUITES, folders[own]) for own in folders}
    shown = met = unseen = 0
    for driver, run in runs.items():
        troubles: dict[str, str] = {}
        compared = set()
        for record in run.values():
            for defect in record.get("known_defects", []):
                if "example" in defect and troubles.get(defect["reason"], "new"):
                    others = [other for other in runs if lacks(runs[other].get(record["id"]), defect["example"])]
                    troubles[defect["reason"]] = trouble(record, defect["example"], folders[driver], driver, others)
                    compared |= {defect["reason"]} if others else set()
        for reason, cause in troubles.items():
            if cause:
                print(f"  {reason}: {cause}")
        good = {reason for reason, cause in troubles.items() if not cause}
        print(f"{driver}: {len(good)} of {len(troubles)}", flush=True)
        shown, met, unseen = shown + len(good), met + len(troubles), unseen + len(good - compared)
    print(f"all: {shown} of {met}, of which {unseen} are defects that no other driver here lacks")
    sys.exit(met == 0 or 10 * shown < 9 * met)


if __name__ == "__main__":
    main()
