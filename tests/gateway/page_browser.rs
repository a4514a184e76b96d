//! Chromium, driven over its DevTools pipe. With `LIMEN_PICTURES=DIRECTORY` it also saves what it shows.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_lab::{Daemon, Host};
use serde_json::{Value, json};

use crate::harness::Files;
use crate::site::{Site, eventually};

const DESK: u32 = 1280;
const PHONE: u32 = 390;

/// What is wrong with the page as it is laid out, with every `<details>` open.
const FAULTS: &str = r#"(() => {
    const closed = [...document.querySelectorAll('details:not([open])')];
    closed.forEach(details => details.open = true);
    const all = selector => [...document.querySelectorAll(selector)];
    const faults = [
        ...document.documentElement.scrollWidth > WIDTH ? ['the page scrolls sideways'] : [],
        ...getComputedStyle(document.body).marginLeft != '0px' ? ['the style sheet is not applied'] : [],
        ...performance.getEntriesByType('resource').map(entry => `loads ${entry.name}`),
        ...all('script, img, iframe, link').map(element => `has ${element.outerHTML}`),
        ...all('button, .button, summary, select, nav a, a.row, input:not([type=hidden])')
            .filter(control => control.getBoundingClientRect().height < 44).map(control => `small: ${control.outerHTML}`),
        ...all('select, input:not([type=hidden])')
            .filter(field => !field.labels.length).map(field => `no label: ${field.outerHTML}`),
    ];
    closed.forEach(details => details.open = false);
    return faults;
})()"#;

/// The link that `limen login` prints.
pub fn invitation(site: &Site) -> String {
    site.limen(&["login", "--json"]).exits(0).json()["url"].as_str().unwrap().into()
}

pub struct Browser {
    process: Daemon,
    messages: BufReader<ChildStdout>,
    session: Option<String>,
    last_id: u64,
    has_loaded: bool,
    _profile: Files,
}

impl Browser {
    /// It runs on `host`, where every name leads to loopback.
    pub fn start(host: &Host) -> Self {
        let profile = Files::new();
        let mut command = host.command("sh").unwrap();
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1", "sh"]).args([
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--no-first-run",
            "--no-proxy-server",
            "--disable-background-networking",
            "--hide-scrollbars",
            "--host-resolver-rules=MAP * 127.0.0.1",
            "--remote-debugging-pipe",
            &format!("--user-data-dir={}", profile.path("")),
        ]);
        let mut process = Daemon(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let messages = BufReader::new(process.0.stdout.take().unwrap());
        let mut browser = Self { process, messages, session: None, last_id: 0, has_loaded: false, _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let attached = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.session = attached["sessionId"].as_str().map(String::from);
        browser.call("Page.enable", json!({}));
        browser.resize(DESK);
        browser
    }

    /// On the gateway, at the front page.
    pub fn logged_in(site: &Site) -> Self {
        let mut browser = Self::start(&site.home.gateway);
        browser.open(&invitation(site)).follow("button").has_status(200);
        browser
    }

    fn receive(&mut self) -> Value {
        if self.messages.buffer().is_empty() {
            let mut pipe = [rustix::event::PollFd::new(self.messages.get_ref(), rustix::event::PollFlags::IN)];
            let minute = rustix::event::Timespec { tv_sec: 60, tv_nsec: 0 };
            assert_eq!(rustix::event::poll(&mut pipe, Some(&minute)), Ok(1), "the browser says nothing");
        }
        let mut bytes = Vec::new();
        self.messages.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "the browser has gone");
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        self.has_loaded |= message["method"] == "Page.loadEventFired";
        message
    }

    fn send(&mut self, method: &str, parameters: Value) -> std::io::Result<()> {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            message["sessionId"] = session.as_str().into();
        }
        self.process.0.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }

    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let mut outcome = self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }));
        assert!(outcome["exceptionDetails"].is_null(), "{expression}: {outcome}\n{}", self.text());
        outcome["result"]["value"].take()
    }

    fn await_load(&mut self) -> &mut Self {
        while !self.has_loaded {
            self.receive();
        }
        self
    }

    pub fn open(&mut self, url: &str) -> &mut Self {
        self.has_loaded = false;
        let outcome = self.call("Page.navigate", json!({ "url": url }));
        assert!(outcome["errorText"].is_null(), "{url}: {outcome}");
        self.await_load()
    }

    /// With the mouse, so it must be there to be seen. The `<details>` that it is in is opened first.
    #[track_caller]
    fn click(&mut self, selector: &str) {
        let place = self.evaluate(&format!(
            "(element => {{
                element.closest('details')?.setAttribute('open', '');
                element.scrollIntoView({{ block: 'center' }});
                const box = element.getClientRects()[0];
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})(document.querySelector({}))",
            json!(selector)
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Clicks on a link or a button, and waits for the next page.
    #[track_caller]
    pub fn follow(&mut self, selector: &str) -> &mut Self {
        self.has_loaded = false;
        self.click(selector);
        self.await_load()
    }

    /// Presses the first button that has this value.
    #[track_caller]
    pub fn press(&mut self, verb: &str) -> &mut Self {
        self.follow(&format!("button[value={verb}]"))
    }

    #[track_caller]
    pub fn fill(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(&format!("input[name={field}]:not([type=hidden])"));
        self.evaluate("document.activeElement.select()");
        self.call("Input.insertText", json!({ "text": text }));
        self
    }

    pub fn text(&mut self) -> String {
        let outcome = self.call("Runtime.evaluate", json!({ "expression": "document.body.innerText" }));
        outcome["result"]["value"].as_str().unwrap_or_default().into()
    }

    pub fn html(&mut self) -> String {
        self.evaluate("document.documentElement.outerHTML").as_str().unwrap().into()
    }

    #[track_caller]
    pub fn says(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
        self
    }

    #[track_caller]
    pub fn has_status(&mut self, status: u16) -> &mut Self {
        let found = self.evaluate("performance.getEntriesByType('navigation')[0].responseStatus");
        assert_eq!(found, status, "{}", self.text());
        self
    }

    /// Loads the page again until it says this.
    #[track_caller]
    pub fn awaits(&mut self, wanted: &str) -> &mut Self {
        let address = self.evaluate("location.origin + location.pathname");
        eventually(|| {
            self.open(address.as_str().unwrap()).text().contains(wanted).then_some(()).or_else(|| {
                std::thread::sleep(std::time::Duration::from_millis(250));
                None
            })
        });
        self.says(wanted)
    }

    fn resize(&mut self, width: u32) -> &mut Self {
        let screen = json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width == PHONE });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self
    }

    /// Checks the layout at a desk's width and at a phone's, where it stays.
    #[track_caller]
    pub fn fits(&mut self, picture: &str) -> &mut Self {
        for width in [DESK, PHONE] {
            self.resize(width).save(&format!("{picture}-{width}"));
            let faults = self.evaluate(&FAULTS.replace("WIDTH", &width.to_string()));
            assert_eq!(faults, json!([]), "{picture} at {width}");
        }
        self
    }

    fn save(&mut self, picture: &str) {
        let Ok(directory) = std::env::var("LIMEN_PICTURES") else { return };
        let size = self.call("Page.getLayoutMetrics", json!({}))["cssContentSize"].take();
        let clip = json!({ "x": 0, "y": 0, "width": size["width"], "height": size["height"], "scale": 1 });
        let shot = self.call("Page.captureScreenshot", json!({ "captureBeyondViewport": true, "clip": clip }));
        let bytes = STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        std::fs::write(format!("{directory}/{picture}.png"), bytes).unwrap();
    }
}

impl Drop for Browser {
    /// If it were killed, its helpers would go on writing to the profile while that is removed.
    fn drop(&mut self) {
        self.session = None;
        if self.send("Browser.close", json!({})).is_ok() && !std::thread::panicking() {
            let _ = std::io::copy(&mut self.messages, &mut std::io::sink());
        }
    }
}
