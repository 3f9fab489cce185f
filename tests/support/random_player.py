"""A seeded player that knows no ruleset, and picks only from what the page would offer."""

from dataclasses import replace

from rangeband.engine import flow
from rangeband.engine.errors import RefusedError
from rangeband.engine.movement import Move
from rangeband.map.paths import clamp_to_reach
from rangeband.map.squares import facing_toward


def live(offers):
    return [offer for offer in offers if offer.refusal is None]


def weight(offer):
    """Lean toward shooting, closing and answering, so that battles end."""
    if offer.primary:
        return 25
    if isinstance(offer.command, Move):
        return 12
    return {"main": 1, "more": 0.25, "end": 4}[offer.place]


def next_command(battle, rng):
    offers = live(flow.offers(battle))
    assert offers, f"a dead end: {flow.prompt(battle)}"
    prompt = flow.prompt(battle)
    if prompt and prompt.steppers and rng.random() < 0.05:
        stepper = rng.choice(prompt.steppers)
        if command := rng.choice([stepper.less, stepper.more]):
            return command
    offer = rng.choices(offers, [weight(o) for o in offers])[0]
    while offer.command is None:
        offer = rng.choice(live(offer.choices()))
    command = offer.command
    if isinstance(command, Move):
        return steered(battle, command, rng)
    for _ in range(2):
        others = [other for switch in command.switches(battle) for other in live(switch.offers)]
        if others and rng.random() < 0.3:
            command = rng.choice(others).command
    return command


def steered(battle, move, rng):
    """A legal move: mostly toward the nearest enemy, sometimes anywhere, and now and then off the map."""
    ship, squares, facings = move.allowance(battle)
    enemies = [other for other in battle.on_map() if other.side != ship.side and other.status == "active"]
    prey = min(enemies, key=lambda other: battle.distance(ship, other), default=None)
    for attempt in range(12):
        if prey and attempt < 8 and rng.random() < 0.9:
            spread = 2 + attempt + ship.rect.w
            goal = [round(at) + rng.randint(-spread, spread) for at in prey.rect.centre]
        else:
            goal = [at + rng.randint(-squares, squares) for at in ship.at]
        start = ship.footprint
        end = clamp_to_reach((start, start.moved_to(tuple(goal))), squares, battle.options.diagonals)
        toward = (
            [there - here for there, here in zip(prey.rect.centre, end.rect.centre, strict=True)]
            if prey
            else (0, 0)
        )
        facing = facing_toward(*toward, ship.facing)
        end = end.turned_to(facing if facing in facings else rng.choice(facings))
        tried = replace(move, path=((end.x, end.y),), facing=end.facing, leave=rng.random() < 0.1)
        try:
            if tried.refusal(battle) is None:
                return tried
        except RefusedError:
            continue
    return move
