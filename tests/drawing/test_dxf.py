import io

import ezdxf

from tatami_maker.drawing import Drawing, Style, dxf_bytes


def test_the_header_has_the_sheets_extents():
    sheet = Drawing(120, 80)
    sheet.box(0, 0, 120, 80, Style(stroke="#ff0000"))
    header = ezdxf.read(io.StringIO(dxf_bytes(sheet).decode())).header
    assert (header["$EXTMIN"], header["$EXTMAX"]) == ((0, 0, 0), (120, 80, 0))
