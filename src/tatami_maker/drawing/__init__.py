"""A 2D drawing in mm, and its writers. The origin is the top left corner and y runs down the page.

    page = Drawing(210, 297)
    page.text(20, 30, "Tatami", Font(10, "bold"))
    page.box(20, 40, 50, 25, Style(fill="#e9dcae", stroke="#000000"), radius=2)
    write_file("page.pdf", pdf_bytes([page], title="Tatami"))

Every writer puts `files.MARK` in its output, and gives the same bytes for the same drawing.
"""

from tatami_maker.drawing.dxf import dxf_bytes
from tatami_maker.drawing.fonts import Font
from tatami_maker.drawing.formats import drawing_bytes
from tatami_maker.drawing.model import Drawing, Style
from tatami_maker.drawing.pdf import pdf_bytes
from tatami_maker.drawing.png import png_bytes
from tatami_maker.drawing.svg import svg_bytes
