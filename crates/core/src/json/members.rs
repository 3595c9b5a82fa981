//! Cuts a JSON object into its members without reading their values, so that one bad value costs only itself.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::Error;

pub struct Member<'a> {
    pub key: Cow<'a, str>,
    /// From its key to the end of its value.
    pub whole: Range<usize>,
    pub value: Range<usize>,
}

struct Tokens<'a> {
    text: &'a str,
    /// Where the scanner's own text starts.
    offset: usize,
    scanner: Scanner<'a>,
    /// The last token's place.
    place: Range<usize>,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str, offset: usize) -> Self {
        let scanner = Scanner::new(&text[offset..], &ScannerOptions::default());
        Self {
            text,
            offset,
            scanner,
            place: offset..offset,
        }
    }

    fn error(&self, cause: &str) -> Error {
        Error::at(self.text.as_bytes(), self.place.start, cause)
    }

    fn next(&mut self) -> Result<Token<'a>, Error> {
        loop {
            let token = self.scanner.scan();
            self.place =
                self.offset + self.scanner.token_start()..self.offset + self.scanner.token_end();
            match token {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(Some(token)) => return Ok(token),
                Ok(None) => return Err(self.error("the text ends too soon")),
                // A stray word, such as `ture`, spoils only the value that it stands in.
                Err(error) if matches!(error.kind(), ParseErrorKind::UnexpectedToken) => {
                    let end = self
                        .text
                        .ceil_char_boundary(self.place.end.max(self.place.start + 1));
                    *self = Self {
                        place: self.place.start..end,
                        ..Self::new(self.text, end)
                    };
                    return Ok(Token::Null);
                }
                Err(error) => return Err(self.error(&error.kind().to_string())),
            }
        }
    }

    /// The place of the next value, and the comma or brace that follows it.
    fn value(&mut self) -> Result<(Range<usize>, Token<'a>), Error> {
        let (mut place, mut depth) = (None::<Range<usize>>, 0);
        loop {
            let token = self.next()?;
            match token {
                Token::Comma | Token::CloseBrace if depth == 0 => {
                    return Ok((place.ok_or_else(|| self.error("expected a value"))?, token));
                }
                // The next member's, so this one would swallow it.
                Token::Colon if depth == 0 => return Err(self.error("expected a comma")),
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket if depth > 0 => depth -= 1,
                _ => {}
            }
            place.get_or_insert(self.place.clone()).end = self.place.end;
        }
    }
}

/// Hands `take` each member of the object that fills `place` in `text`.
pub fn each_member<'a>(
    text: &'a str,
    place: Range<usize>,
    mut take: impl FnMut(Member<'a>),
) -> Result<(), Error> {
    let mut tokens = Tokens::new(&text[..place.end], place.start);
    if tokens.next()? != Token::OpenBrace {
        return Err(tokens.error("expected an object, in { and }"));
    }
    loop {
        let key = match tokens.next()? {
            Token::CloseBrace => break,
            Token::String(key) => key,
            Token::Word(key) | Token::Number(key) => key.into(),
            _ => return Err(tokens.error("expected a name in quotation marks")),
        };
        let start = tokens.place.start;
        if tokens.next()? != Token::Colon {
            return Err(tokens.error("expected a colon"));
        }
        let (value, after) = tokens.value()?;
        take(Member {
            key,
            whole: start..value.end,
            value,
        });
        if after == Token::CloseBrace {
            break;
        }
    }
    match tokens.next() {
        Err(_) if tokens.place.start == place.end => Ok(()),
        _ => Err(tokens.error("expected nothing after the last }")),
    }
}
