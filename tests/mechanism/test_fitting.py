import pytest

from tatami_maker.design import design_to_toml, load_design, preset_names
from tatami_maker.fabrication.printers import PRINTERS
from tatami_maker.mechanism import check
from tatami_maker.mechanism.fitting import fit_to_printer, load_for_printer
from tatami_maker.support.notices import listening

LIGHT, ENDER = load_design("light"), PRINTERS["ender-3"]
ONE_OF_EACH_ACCURACY = {printer.tolerances: printer for printer in PRINTERS.values()}.values()


@pytest.fixture(autouse=True)
def notices():
    heard = []
    with listening(heard.append):
        yield heard


@pytest.mark.parametrize("printer", ONE_OF_EACH_ACCURACY, ids=lambda printer: printer.name)
def test_every_listed_printer_gets_a_starter_that_passes_its_check(printer):
    assert check(fit_to_printer(LIGHT, printer), printer).failures == []


@pytest.mark.parametrize("name", preset_names())
def test_every_preset_gets_its_clearances_on_the_coarsest_printer_and_fitting_twice_changes_nothing(name):
    fitted = load_for_printer(name, [], ENDER)
    assert check(fitted, ENDER, trials=0).passed
    assert fit_to_printer(fitted, ENDER) == fitted


def test_a_printer_that_needs_no_more_play_gets_the_preset_and_no_notice(notices):
    assert (load_for_printer("light", [], PRINTERS["generic"]), notices) == (LIGHT, [])


def test_a_notice_names_each_value_that_was_fitted(notices):
    assert fit_to_printer(LIGHT, ENDER) == LIGHT.changed({"clearance.rib": 0.27, "clearance.window": 0.32})
    (notice,) = notices
    assert all(words in notice for words in ("Ender-3", "clearance.rib", "0.27", "clearance.window", "0.32"))


@pytest.mark.parametrize("window", [0.2, LIGHT.clearance.window])
def test_a_value_that_the_user_set_stays_and_the_check_names_it(window, notices):
    design = load_for_printer("light", [f"Clearance.Window={window}"], ENDER)
    assert (design, notices) == (LIGHT.changed({"clearance.window": window}), [])
    assert [c.fix.key for c in check(design, ENDER, trials=0).clearances if not c.passed] == [
        "clearance.window"
    ]


def test_a_saved_design_stays_as_it_is_but_what_a_file_leaves_out_is_fitted(tmp_path):
    saved, partial = tmp_path / "saved.toml", tmp_path / "partial.toml"
    saved.write_text(design_to_toml(LIGHT), encoding="utf-8")
    partial.write_text('shape = "light"\npitch = 26\n', encoding="utf-8")
    assert load_for_printer(saved, [], ENDER) == LIGHT
    assert check(load_for_printer(partial, [], ENDER), ENDER, trials=0).passed


def test_a_looser_lid_on_a_fitted_design_gets_wider_windows_only_when_fitted_again():
    looser = fit_to_printer(LIGHT, ENDER).changed({"clearance.lid": 0.2})
    assert fit_to_printer(looser, ENDER) == looser
    assert fit_to_printer(looser, ENDER, again=True) == looser.changed({"clearance.window": 0.37})
