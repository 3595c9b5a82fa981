use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// The exit status, standard output and standard error.
    fn run<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lootstone"));
        let output = command
            .current_dir(&self.0)
            .args(arguments)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    fn lootstone(&self, line: &str) -> (i32, String, String) {
        self.run(line.split_whitespace())
    }

    /// The texts of a picture, which must be well-formed.
    fn words(&self, picture: &str) -> String {
        let svg = fs::read_to_string(self.0.path().join(picture)).unwrap();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(
            !document
                .descendants()
                .any(|node| node.has_tag_name("script"))
        );
        document
            .descendants()
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .collect()
    }
}

/// One link, from the origin to 17 m west of it.
fn path_stage() -> Value {
    let node = |x| json!({"pos": [x, 0, 0], "forbidden_hulls": 0, "flags": 3, "gate": 0});
    let link = |from, to| json!({"from": from, "to": to, "hull_mask": 7, "jump_hull_mask": 0, "min_jump_height": 0, "gate": 0});
    json!({"name": "path", "gates": [""], "nodes": [node(0), node(-17)], "links": [link(0, 1), link(1, 0)]})
}

#[test]
fn every_scenario_passes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios");
    let files = ["magnet", "gather", "players", "owners"]
        .into_iter()
        .flat_map(|group| fs::read_dir(root.join(group)).unwrap());
    let mut played = 0;
    for file in files {
        let path = file.unwrap().path();
        let (status, out, err) =
            Folder::with(&[]).run(["run", path.to_str().unwrap(), "--picture", "end.svg"]);
        assert_eq!(status, 0, "{}\n{out}{err}", path.display());
        played += 1;
    }
    assert!(played > 50);
}

#[test]
fn the_built_in_stage_loses_nothing_and_is_drawn() {
    let folder = Folder::with(&[]);
    let (status, out, _) = folder.lootstone("");
    assert_eq!(status, 0);
    assert!(
        out.contains("Gathered 31 drops.") && out.contains("Items before: 165. Items after: 165."),
        "{out}"
    );
    assert!(out.trim_end().ends_with("lootstone-demo.svg"));
    assert!(
        folder
            .words("lootstone-demo.svg")
            .contains("stayed: somebody has it open (1)")
    );
}

#[test]
fn gather_prints_each_drop_once_as_json() {
    let files = [
        ("stage.json", &*path_stage().to_string()),
        (
            "config.json",
            r#"{"gather": {"maxSnapDistance": 0, "maxDrops": 2}}"#,
        ),
    ];
    let (status, out, _) = Folder::with(&files).lootstone(
        "gather --stage stage.json --centre -0,0,0 --drops 3 --config config.json --json",
    );
    let expected = json!({
        "moves": [{"drop": 0, "to": [-15.0, 1.0, 0.0]}],
        "left": [{"drop": 1, "reason": "no_ground"}, {"drop": 2, "reason": "over_cap"}],
    });
    assert_eq!(
        (status, serde_json::from_str::<Value>(&out).unwrap()),
        (0, expected)
    );
}

#[test]
fn gather_ends_though_late_drops_are_awaited() {
    let mut stage = path_stage();
    stage["drops"] = json!([[5e12, 0, 0], [0, -5e12, 0]]);
    let files = [
        ("stage.json", &*stage.to_string()),
        ("config.json", r#"{"gather": {"lateDrops": true}}"#),
    ];
    let (status, out, _) = Folder::with(&files)
        .lootstone("gather --stage stage.json --centre 0,0,0 --drops 2 --config config.json");
    assert_eq!(status, 0);
    assert!(out.contains("0 of 2 drops find a spot"), "{out}");
}

#[test]
fn run_prints_snapshots_as_json() {
    let story = r#"{"players": [{"name": "a"}], "drops": [{"id": 1, "pos": [9, 0, 0], "count": 12, "data": {"wear": 3}}],
        "steps": [{"say": ["a", "/magnet"]}, {"expect": {}}]}"#;
    let (_, out, _) = Folder::with(&[("story.json", story)]).lootstone("run story.json --json");
    let snapshot = json!({
        "holds": {"a": {}},
        "magnet": {"a": true},
        "ground": {"1": {"count": 12, "pos": [9.0, 0.0, 0.0], "data": {"wear": 3}}},
        "chat": {"a": ["Magnet on."]},
    });
    assert_eq!(
        serde_json::from_str::<Value>(&out).unwrap(),
        json!({"snapshots": [snapshot]})
    );
}

#[test]
fn each_kind_of_expectation_can_fail() {
    for (expect, found) in [
        (
            json!({"holds": {"a": {"gem": 1}}}),
            r#"holds of "a": expected {"gem":1}, found {}"#,
        ),
        (json!({"at_least": {"a": 1}}), "expected 1 or more, found 0"),
        (
            json!({"ground": {}}),
            r#"ground: expected {}, found {"1":1}"#,
        ),
        (
            json!({"magnet": {"a": false}}),
            "expected false, found true",
        ),
        (json!({"moved": [1]}), "moved: expected [1], found []"),
        (json!({"chat": {"a": "off"}}), r#"found ["Magnet on."]"#),
        (json!({"silent": ["a"]}), r#"found ["Magnet on."]"#),
    ] {
        let story = json!({"players": [{"name": "a"}], "drops": [{"id": 1, "pos": [9, 0, 0]}], "steps": [{"say": ["a", "/magnet"]}, {"expect": expect}]});
        let (status, out, _) =
            Folder::with(&[("story.json", &story.to_string())]).lootstone("run story.json");
        assert!(
            status == 1 && out.contains("FAILED  step 2") && out.contains(found),
            "{out}"
        );
    }
}

#[test]
fn bad_input_gets_one_line_with_the_file_the_place_and_the_cause() {
    let mut dangling = path_stage();
    dangling["links"][1]["to"] = json!(7);
    let (run, gather) = (
        "run bad.json",
        "gather --stage bad.json --centre 0,0,0 --drops 1",
    );
    for (line, text, cause) in [
        (run, "{\"steps\": [],\n\"player\": []}", "line 2"),
        (
            run,
            r#"{"steps": [{"say": ["b", "/magnet"]}]}"#,
            r#"step 1: unknown player "b""#,
        ),
        (
            run,
            r#"{"drops": [{"id": 1, "pos": [0, 0, 0]}], "steps": [{"drop": {"id": 1, "pos": [0, 0, 0]}}]}"#,
            "step 1: the drop id 1 is repeated",
        ),
        (
            run,
            r#"{"steps": [{"wait": 99999999999}]}"#,
            "step 1: wait: more than 7200000 ms",
        ),
        (run, &"[".repeat(100_000), "line 1"),
        (
            gather,
            &dangling.to_string(),
            "link 1: there is no node 7 among 2",
        ),
        (
            gather,
            r#"{"nodes": [{"pos": [0, 0]}], "links": []}"#,
            "line 1",
        ),
        (
            gather,
            "{}",
            "needs either `nodes` and `links`, or `blocks`",
        ),
        (
            gather,
            r#"{"blocks": {"origin": [0, 0, 0], "size": [4000, 4000, 4000], "cells": ""}}"#,
            "more than 16000000 blocks",
        ),
        (
            "gather --stage x --centre 0,0,0 --drops 1 --config bad.json",
            "{\n\"radius\": []}",
            "line 2: radius must be a number",
        ),
    ] {
        let (status, out, err) = Folder::with(&[("bad.json", text)]).lootstone(line);
        assert_eq!((status, &*out, err.lines().count()), (2, "", 1), "{err}");
        assert!(
            err.starts_with("error: bad.json: ") && err.contains(cause),
            "{err}"
        );
    }
}

#[test]
fn bad_arguments_exit_2() {
    let folder = Folder::with(&[("stage.json", &path_stage().to_string())]);
    for (arguments, cause) in [
        ("--stage stage.json --centre 1,2 --drops 1", "three numbers"),
        (
            "--stage stage.json --centre nan,0,0 --drops 1",
            "each coordinate",
        ),
        ("--stage stage.json --centre 0,0,0 --drops -1", "--drops"),
        (
            "--stage absent.json --centre 0,0,0 --drops 1",
            "absent.json",
        ),
        (
            "--stage stage.json --centre 0,0,0 --drops 1 --picture no/folder.svg",
            "can't write no/folder.svg",
        ),
    ] {
        let (status, _, err) = folder.lootstone(&format!("gather {arguments}"));
        assert!(status == 2 && err.contains(cause), "{err}");
    }
}

#[test]
fn users_text_stays_text_in_pictures_and_terminals() {
    let name = "<script>&\u{1b}[31m";
    let story = json!({"about": name, "players": [{"name": name}], "drops": [{"id": 1, "pos": [9, 0, 0], "kind": name}], "steps": []});
    let folder = Folder::with(&[("story.json", &story.to_string())]);
    let (_, out, _) = folder.lootstone("run story.json --picture end.svg");
    assert!(out.starts_with("<script>&\u{fffd}[31m\n"));
    assert_eq!(
        folder
            .words("end.svg")
            .matches("<script>&\u{fffd}[31m")
            .count(),
        4
    );
}
