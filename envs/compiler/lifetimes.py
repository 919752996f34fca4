"""What can be settled only once a whole function is written: how long names and scratch last."""

from meeplegym.envs.compiler.emitter import Emitter, Scratch
from meeplegym.envs.compiler.faults import LocatedError
from meeplegym.envs.compiler.scope import Local


def settle(out: Emitter) -> None:
    for key in list(out.flow.accesses):
        if isinstance(key, Local):
            _refuse_other_bindings(out, key)
            if out.module.checked:
                _check_assigned(out, key)
    for scratch in out.scratch:
        holders = out.flow.holders(scratch.place.register)
        for pointer, where in out.returned:
            if pointer in holders:
                raise LocatedError(where, "a local record or list cannot outlive its function")
        in_use = [h for h in holders[1:] if any(out.flow.reads_after(scratch.made, h))]
        if in_use:
            _keep_apart(out, scratch, in_use)


def _refuse_other_bindings(out: Emitter, local: Local) -> None:
    """A loop may give a name a new type, or a constant. A read knows of only one of them."""
    accesses = out.flow.accesses[local]
    if all(access.binding == accesses[0].binding for access in accesses):
        return
    for write in (access for access in accesses if access.writes):
        for read in out.flow.reads_after(write.step, local):
            if read.binding != write.binding:
                cause = f"which type or constant {local.name} holds depends on the way here"
                raise LocatedError(read.step.where, f"{cause}: give the loop's variable a new name")


def _check_assigned(out: Emitter, local: Local) -> None:
    doubtful = {read.step for read in out.flow.reads_after(local.start, local)}
    if not doubtful:
        return
    missing = out.slot("i1")
    with out.back_at(local.start):
        out.line(f"store i1 true, ptr {missing}")
    for access in out.flow.accesses[local]:
        with out.back_at(access.step):
            if access.writes:
                out.line(f"store i1 false, ptr {missing}")
            elif access.step in doubtful:
                message = f"{local.name} is read before it is assigned"
                out.fault_if(out.op(f"load i1, ptr {missing}"), message)


def _keep_apart(out: Emitter, scratch: Scratch, holders: list[str]) -> None:
    """Scratch is made while some pointers may still lead to what the same line made before.

    With one slot more than there are such pointers, one slot is always free.
    """
    register, size = scratch.place.register, scratch.place.kind.size
    out.slots = [line for line in out.slots if not line.startswith(f"{register} =")]
    with out.back_at(scratch.made):
        addresses = []
        for holder in holders:
            if holder in out.pointer_slots:
                out.slots.append(f"store ptr null, ptr {holder}")
                holder = out.op(f"load ptr, ptr {holder}")
            addresses.append(out.op(f"ptrtoint ptr {holder} to i64"))
        chosen, *others = (out.slot(f"[{size} x i8]") for _ in range(len(holders) + 1))
        for slot in others:
            start, free = out.op(f"ptrtoint ptr {slot} to i64"), "true"
            for address in addresses:
                outside = out.op(f"icmp uge i64 {out.op(f'sub i64 {address}, {start}')}, {size}")
                free = out.op(f"and i1 {free}, {outside}")
            chosen = out.op(f"select i1 {free}, ptr {slot}, ptr {chosen}")
        out.line(f"{register} = getelementptr i8, ptr {chosen}, i64 0")
