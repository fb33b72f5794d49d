"""What a table allows, given its format, its options and who is there."""

from hearts.table.table import Table


def is_practice(table: Table) -> bool:
    """One person against bots, with nothing at stake."""
    return table.stage == "started" and len(table.people) == 1 and not table.must_finish


def allows_hints(table: Table) -> bool:
    if table.stage != "started" or not table.format.hints:
        return False
    return is_practice(table) or table.options.hints


def allows_take_back(table: Table, seat: int) -> bool:
    if not is_practice(table) or not table.format.take_backs or table.phase == "scoring":
        return False
    deal = table.deal
    return bool(deal.passes[seat]) or len(deal.hands[seat]) < len(deal.dealt[seat])


def takes_latecomers(table: Table) -> bool:
    return table.stage == "started" and table.options.is_friendly and table.format.latecomers
