//! Headless Chromium, driven by its DevTools protocol over a pipe, which needs neither a port nor a client library.

use crate::machine::Machine;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

/// What tests ask of a page. `seen` is whether an element can be read without opening anything.
const WORDS: &str = "
    const all = (selector) => [...document.querySelectorAll(selector)];
    const one = (selector) => document.querySelector(selector);
    const words = (element) => element.innerText.replace(/\\s+/g, ' ').trim();
    const seen = (selector) => all(selector).filter((element) => element.checkVisibility()).map(words);
    const focused = document.activeElement;
    const isInView = (element) => {
        const { top, left, right } = element.getBoundingClientRect();
        const below = element.closest('nav') ? 0 : one('nav').getBoundingClientRect().bottom;
        return left >= 0 && right <= innerWidth && top >= below && top < innerHeight;
    };";
const CONTROL: u8 = 2;
const SHIFT: u8 = 8;

#[derive(Clone, Copy)]
pub enum Key {
    Tab,
    BackTab,
    Enter,
    SelectAll,
    Copy,
    Paste,
}

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    folder: String,
    session: Option<Value>,
    calls: u64,
    has_loaded: bool,
}

impl Browser {
    pub fn start(machine: &Machine, width: u32) -> Self {
        // Chromium reads calls from descriptor 3 and answers on 4. The time limit ends a test that hangs.
        let script = r#"exec timeout 300 chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let options = ["--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=profile"];
        let offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"];
        let mut command = machine.command("bash");
        command.args(["-c", script, "bash", "--remote-debugging-pipe"]).args(options).args(offline);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let folder = format!("file://{}", machine.path("").display());
        let mut browser = Self { process, answers, folder, session: None, calls: 0, has_loaded: false };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached =
            browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        let screen = json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser
    }

    pub fn without_scripts(mut self) -> Self {
        self.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
        self
    }

    /// Any error in a page's script fails the test.
    fn next_message(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.answers.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "Chromium is not installed, or has ended");
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        assert!(message["method"] != "Runtime.exceptionThrown" && message["error"].is_null(), "{message}");
        self.has_loaded |= message["method"] == "Page.loadEventFired";
        message
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        pipe.write_all(format!("{call}\0").as_bytes()).expect("Chromium is installed");
        loop {
            let mut message = self.next_message();
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }

    /// Loads a file of the machine afresh, as when someone is sent its address.
    pub fn open(&mut self, address: &str) {
        for url in ["about:blank".to_owned(), format!("{}{address}", self.folder)] {
            // The events of the page before are all in once this is answered.
            self.ask("0");
            self.has_loaded = false;
            self.call("Page.navigate", json!({"url": url}));
            while !self.has_loaded {
                self.next_message();
            }
        }
    }

    /// The value of a JavaScript expression, which may use [`WORDS`].
    #[track_caller]
    pub fn ask(&mut self, expression: &str) -> Value {
        let expression = format!("{{ {WORDS} {expression} }}");
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{}", answer["exceptionDetails"]);
        answer["result"]["value"].take()
    }

    /// For what follows a key only after a moment.
    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        let holds = (0..1000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.ask(condition) == true
        });
        assert!(holds, "never true: {condition}");
    }

    /// The words of each such element that can be read without opening anything.
    #[track_caller]
    pub fn seen(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.ask(&format!("seen({selector:?})"))).unwrap()
    }

    /// The words of the element that has the focus, which must be on screen.
    #[track_caller]
    pub fn focused(&mut self) -> String {
        let words = self.ask("words(focused)");
        assert_eq!(self.ask("isInView(focused)"), true, "{words} is not on screen");
        words.as_str().unwrap().to_owned()
    }

    pub fn press(&mut self, key: Key) {
        let (name, code, modifiers, text) = match key {
            Key::Tab => ("Tab", 9, 0, ""),
            Key::BackTab => ("Tab", 9, SHIFT, ""),
            Key::Enter => ("Enter", 13, 0, "\r"),
            Key::SelectAll => ("a", b'A', CONTROL, ""),
            Key::Copy => ("c", b'C', CONTROL, ""),
            Key::Paste => ("v", b'V', CONTROL, ""),
        };
        for (stroke, text) in [("keyDown", text), ("keyUp", "")] {
            let event = json!({
                "type": stroke, "key": name, "windowsVirtualKeyCode": code, "modifiers": modifiers, "text": text,
            });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn write(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Presses Tab, or Shift and Tab, until the first such element has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) {
        let place = format!("focused.compareDocumentPosition(one({selector:?}))");
        for _ in 0..300 {
            match self.ask(&place).as_u64().unwrap() {
                0 => return,
                place if place & 2 != 0 => self.press(Key::BackTab),
                _ => self.press(Key::Tab),
            }
        }
        panic!("the keyboard does not reach {selector}");
    }

    #[track_caller]
    pub fn enter(&mut self, selector: &str) {
        self.tab_to(selector);
        self.press(Key::Enter);
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes, which `wait` sees to.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
