"""The learning curve as a picture."""

from collections.abc import Sequence

import numpy as np

_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 600, 40, 280


def line_chart(points: Sequence[tuple[float, float]], title: str) -> str:
    """An SVG document that plots values against the deals played."""
    deals, values = np.array(points).T
    low, high = values.min() - 0.01, values.max() + 0.01
    xs = np.interp(deals, (0, deals.max()), (_LEFT, _RIGHT))
    ys = np.interp(values, (low, high), (_BOTTOM, _TOP))
    marks = []
    for share in np.linspace(0, 1, 5):
        x, y = _LEFT + share * (_RIGHT - _LEFT), _BOTTOM + share * (_TOP - _BOTTOM)
        marks += [
            f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>',
            f'<text x="{_LEFT - 30}" y="{y + 4}">{low + share * (high - low):.2f}</text>',
            f'<text x="{x}" y="{_BOTTOM + 20}">{share * deals.max():,.0f}</text>',
        ]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in np.column_stack((xs, ys)))
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 320" role="img"'
            ' font-family="sans-serif" font-size="12" text-anchor="middle">',
            f"<title>{title}</title>",
            '<rect width="640" height="320" fill="#fff"/>',
            f'<text x="335" y="22" font-size="14">{title}, by deals played</text>',
            *marks,
            f'<polyline points="{line}" fill="none" stroke="#b3202c" stroke-width="2"/>',
            "</svg>\n",
        ]
    )
