//! One case: a flat JSON object of strings.

pub struct Line(Vec<String>);

impl Line {
    pub fn new(kind: &str, name: &str) -> Self {
        Self(Vec::new()).text("kind", kind).text("name", name)
    }

    pub fn text(mut self, key: &str, value: &str) -> Self {
        assert!(!value.contains(|c: char| c.is_control() || c == '"' || c == '\\'), "{value} needs escaping");
        self.0.push(format!("\"{key}\":\"{value}\""));
        self
    }

    pub fn hex(self, key: &str, value: &[u8]) -> Self {
        self.text(key, &hex::encode(value))
    }

    pub fn print(self) {
        println!("{{{}}}", self.0.join(","));
    }
}
