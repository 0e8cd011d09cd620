"""Neom's buildings and signs, each drawn around 0,0. Every type of tile has a silhouette of its own."""

INK = "#26262b"
_LAMPS = 'stroke="#fff6cf" stroke-width="3" stroke-dasharray="3 2.5"'

BUILDINGS = {
    "resource": '<path d="M-24 17-9-9l6 8 6-14 15 32z" fill="#9a8467"/><path d="M-1-6l4-9 4 9-4-2z" fill="#f4ecd9"/>'
    f'<path d="M-8 17V9a5 5 0 0 1 10 0v8z" fill="{INK}"/><path d="M17 17v-5" stroke-width="2"/>'
    '<path d="M9 12l5-8h-3l6-12 6 12h-3l5 8z" fill="#3f7a3a"/>',
    "residential": '<path d="M2 2h20v15H2z" fill="#f3dfb4"/><path d="M2-7h17l5 9H2z" fill="#a8402c"/>'
    '<path d="M-4-15h4v9h-4z" fill="#8b5a43"/><path d="M-20-2-8-13 4-2v19h-24z" fill="#fffaea"/>'
    '<path d="M-23-1-8-16 7-1 4 1-8-11-20 1z" fill="#c94f35"/><path d="M-11 17V7h6v10z" fill="#6b4630"/>'
    '<path d="M-11-3h6v5h-6zM8 6h4v5H8zM15 6h4v5h-4z" fill="#9fd0ee"/>',
    "commercial": '<path d="M3-19h17v36H3z" fill="#3f6fa8"/>'
    f'<path d="M5-14h14M5-8h14M5-2h14M5 4h14M5 10h14" {_LAMPS}/>'
    '<path d="M-21-7H5v24h-26z" fill="#fffaea"/><path d="M-18 7h12v7h-12zM-3 7h5v10h-5z" fill="#9fd0ee"/>'
    '<path d="M-21-2H5l2 7h-30z" fill="#fff"/>'
    '<path d="M-21 1.5H6" stroke="#cf3b30" stroke-width="6" stroke-dasharray="3.7"/>',
    "industrial": '<path d="M-19 0l1-19h5l1 19z" fill="#8c4a36"/><path d="M-18-14h5" stroke="#fff" stroke-width="2"/>'
    '<path d="M-22 17V-1h13l10-8v8l10-8v8l11-8v26z" fill="#b9683f"/>'
    f'<path d="M-18 5h24M-18 11h24" {_LAMPS}/><path d="M10 17V6h8v11z" fill="#4a4038"/>',
    "public": '<path d="M-8-9a8 8 0 0 1 16 0z" fill="#5e9c8c"/><path d="M0-17v-5l6 1.5-6 1.5" fill="#cf3b30"/>'
    '<path d="M-18-2h36v15h-36z" fill="#77707f"/>'
    '<path d="M-18-2h4v15h-4zM-7.5-2h4v15h-4zM3.5-2h4v15h-4zM14-2h4v15h-4zM-22-2 0-12 22-2zM-22 13h44v4h-44z" '
    'fill="#fffaf0"/>',
    "flood": '<path d="M-11 4v-12L0-18l11 10V4z" fill="#fffaea"/>'
    '<path d="M-24 0q4-6 8 0t8 0 8 0 8 0 8 0 8 0v17h-48z" fill="#3f86c2"/>'
    '<path d="M-20 9q4-5 8 0t8 0 8 0 8 0 8 0" fill="none" stroke="#fff" stroke-width="1.5"/>',
    "fire": '<path d="M0 17C-20 17-18-2-10-9q0 6 4 7Q-7-14 3-21q-1 11 7 15 3-2 3-5C20 0 19 17 0 17z" fill="#e8551f"/>'
    '<path d="M0 17C-10 15-7 5 1-2 1 5 13 14 0 17z" fill="#fbd34a"/>',
    "crime": '<circle r="16" fill="#f3dfb4"/><path d="M-16-7q2-13 16-13t16 13z" fill="#55555e"/>'
    f'<path d="M-19-5h38l-3 9H4L0 1l-4 3h-12z" fill="{INK}"/>'
    '<path d="M-11-1h6M5-1h6" stroke="#fff" stroke-width="2.5"/>'
    '<path d="M-5 10h10"/>',
}
_SHIELD = '<path d="M-6-6.5H6v6Q6 5 0 7.5-6 5-6-.5z" fill="{}"/>'
SIGNS = {
    "power": f'<circle r="7" fill="{INK}"/><path d="M2-6-4 1h3.5L-2 6l6-7H.5z" fill="#ffe14a" stroke="none"/>',
    "pollutes": '<path d="M-4 3a3.3 3.3 0 0 1-.5-6.5 4.6 4.6 0 0 1 9 0A3.3 3.3 0 0 1 4 3z" fill="#55555e"/>'
    '<path d="M-3 4.5l-1 2.5M.5 4.5l-1 2.5M4 4.5 3 7" stroke-width="1.2"/>',
    "protects-fire": _SHIELD.format("#c8281e")
    + '<path d="M0 4C-5 3-2-2 .5-5 1-1 5 3 0 4z" fill="#fff" stroke="none"/>',
    "protects-crime": _SHIELD.format("#1d5fb8")
    + '<path d="M0-4.5 2.6 3.3-4-1.5h8l-6.6 4.8z" fill="#fff" stroke="none"/>',
}
DEFS = "".join(
    f'<g id="neom-{name}" stroke="{INK}" stroke-width=".8">{svg}</g>' for name, svg in (BUILDINGS | SIGNS).items()
)


def sprite(name: str, x: float, y: float) -> str:
    return f'<use href="#neom-{name}" x="{x}" y="{y}"/>'
