use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a heap")]
struct Heap {
    count: u32,
    pos: [f64; 2],
    state: State,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    InFlight,
}

fn read(text: &str) -> Result<Heap, String> {
    let heap = lootstone_core::json::text(text.as_bytes()).and_then(lootstone_core::json::read);
    heap.map_err(|error| error.0)
}

#[test]
fn a_file_as_typed_reads_as_a_clean_one() {
    let typed = "\u{feff}{\"COUNT\": 3.0, // three\r\npos: [1, 2.5,], \"State\": \" In_Flight \",}";
    assert_eq!(
        read(typed),
        Ok(Heap {
            count: 3,
            pos: [1.0, 2.5],
            state: State::InFlight
        })
    );
}

#[test]
fn an_error_gives_the_place_and_the_cause_in_plain_words() {
    for (text, error) in [
        ("", "line 1, column 1: found nothing, expected a heap"),
        (
            "{\"count\": NaN }",
            "line 1, column 11: this is not JSON: NaN",
        ),
        (
            "{\"count\": 1.5}",
            "line 1, column 11: found floating point `1.5`, expected a whole number from 0 to 4 billion",
        ),
        (
            "{\"pos\": [\"1\", 2]}",
            "line 1, column 10: found string \"1\", expected a number",
        ),
        (
            "{\"pos\": [1, 2, 3]}",
            "line 1, column 9: this list has too many entries",
        ),
        (
            "{\n\"cuont\": 1}",
            "line 2, column 10: unknown field `cuont`, expected one of `count`, `pos`, `state`",
        ),
    ] {
        assert_eq!(read(text), Err(error.to_owned()));
    }
}

#[test]
fn a_huge_list_is_refused_before_its_end_is_read() {
    let endless = format!("[{}", "0,".repeat(2_000_001));
    let error = lootstone_core::json::read::<Vec<u32>>(&endless).unwrap_err();
    assert!(
        error
            .0
            .ends_with("more than 2000000 entries in a list, which is the limit"),
        "{error}"
    );
}
