import pytest
from reading import blocks, origin, texts


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.js", 'f("문자열 값") // 설명 글'),
        ("A.PY", "f('문자열 값')  # 설명 글"),
        ("a.c", 'char q = \'"\'; f("문자열 값"); /* 설명 글 */'),
        ("a.rs", "fn f<'a>(x: &'a str) { g(\"문자열 값\") } //! 설명 글"),
        ("a.go", "f(`문자열 값`) // 설명 글"),
        ("a.rb", "puts '문자열 값' # 설명 글"),
        ("a.sql", "SELECT '문자열 값' -- 설명 글"),
        ("a.lua", "f('문자열 값') --[[ 설명 글 ]]"),
        ("a.hs", 'f\' "문자열 값" {- 설명 글 -}'),
        ("a.css", 'a::after { content: "문자열 값" } /* 설명 글 */'),
        ("a.sh", "echo $# ${#a} 'x\\' \"문자열 값\" # 설명 글"),
        ("deploy", "#!/usr/bin/env python3\nf('문자열 값') # 설명 글"),
        ("Makefile", 'all:\n\techo "문자열 값" # 설명 글'),
        ("Dockerfile.dev", 'RUN echo "문자열 값" # 설명 글'),
        ("a.bat", 'remove "문자열 값"\nREM 설명 글'),
        ("a.unknown", 'say("문자열 값"); -- 설명 글'),
    ],
)
def test_strings_and_comments_are_read(name, code):
    assert blocks(code, name) == [("string", "문자열 값"), ("comment", "설명 글")]


@pytest.mark.parametrize(
    "code",
    [
        "// 않으면\n// 안 됩니다",
        "  /// 않으면\n  /// 안 됩니다",
        "/**\n * 않으면\n * 안 됩니다\n */",
        "f(`않으면\n  안 됩니다`)",
        'f("않으면 " +\n  "안 됩니다")',
    ],
)
def test_wrapped_lines_are_joined(code):
    assert texts(code, "a.ts") == ["않으면 안 됩니다"]


def test_separate_comments_stay_apart():
    code = "a() // 하나\nb() // 둘\n\n// ── 제목 ──\n// 셋\n// - 넷\n// @param a 다섯\n"
    assert texts(code, "a.js") == ["하나", "둘", "제목", "셋", "넷", "@param a 다섯"]


@pytest.mark.parametrize(
    "example",
    [
        " * ```ts\n * f('코드')\n * ```",
        " * @example\n * f('코드')\n *\n * g('코드')",
        " * <pre>{@code\n * 코드\n * }</pre>",
    ],
)
def test_examples_in_doc_comments_are_left_out(example):
    code = f"/**\n * {{@link A}} 설명 `코드`\n{example}\n * @returns 결과\n */"
    assert texts(code, "a.ts") == ["_ 설명 _", "@returns 결과"]


def test_a_docstring_is_a_comment_without_its_examples():
    code = 'def f():\n    """설명.\n\n    >>> f("코드")\n    코드\n\n'
    code += '    예::\n\n        코드\n\n    끝.\n    """\n'
    code += '    return """긴\n    문자열"""\n'
    assert blocks(code, "a.py") == [
        ("comment", "설명."),
        ("comment", "예::"),
        ("comment", "끝."),
        ("string", "긴 문자열"),
    ]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.js", "`${user.name} 님`"),
        ("a.js", "`${user.이름 || list.join(x)} 님`"),
        ("a.js", '`${list.join(", ")} 님`'),
        ("a.py", 'f"{name!r} 님"'),
        ("a.c", '"%-10s 님"'),
        ("a.rb", '"#{name} 님"'),
        ("a.swift", '"\\(name) 님"'),
        ("a.sh", '"$NAME 님"'),
    ],
)
def test_an_interpolation_is_one_object(name, code):
    assert texts(code, name) == ["_ 님"]


def test_strings_inside_an_interpolation_are_read():
    code = '`앞 ${ok ? f({a: "예"}) : `아니오`} 뒤`; // 끝'
    assert texts(code, "a.js") == ["앞", "예", "아니오", "뒤", "끝"]


def test_escapes_are_decoded_and_traced_back():
    code = 'f("\\uac00\\u{b098} \\ud83d\\ude00 \\"따옴\\"\\n다음 줄")'
    assert texts(code, "a.js") == ['가나 😀 "따옴"', "다음 줄"]
    assert origin(code, "a.js", "가나") == "\\uac00\\u{b098}"


def test_a_doubled_backslash_is_left_undecoded_except_in_a_range():
    assert texts('f("\\\\uac00 글", "[\\\\uac00-\\\\ud7a3]")', "a.java") == ["\\uac00 글", "[_]"]


def test_names_and_regular_expressions_are_code():
    code = "const 이름 = a / 2; if (/['가 나]/.test(이름)) f('글 하나') // 끝"
    assert texts(code, "a.js") == ["글 하나", "끝"]


def test_jsx_text_is_read():
    code = '<p title="제목 글">\n  {name} 님께 보여<b>집니다</b> (it\'s 참고)\n'
    code += "  {a > 1 && <i>확인</i>}\n</p> // 끝"
    assert texts(code, "a.tsx") == ["제목 글", "_ 님께 보여집니다 (it's 참고)", "확인", "끝"]


@pytest.mark.parametrize(
    ("name", "opener", "closer"),
    [
        ("a.sh", "cat <<'END' > f", "END"),
        ("a.rb", "a = <<~END", "  END"),
        ("a.php", "<<<END", "END;"),
    ],
)
def test_heredocs_are_strings(name, opener, closer):
    code = f"{opener}\nit's 첫 줄\n둘째 줄\n{closer}\n# 끝\n"
    assert blocks(code, name) == [("string", "it's 첫 줄 둘째 줄"), ("comment", "끝")]


def test_a_shift_is_no_heredoc():
    assert blocks("echo $((1<<n))\n# 설명\n", "a.sh") == [("comment", "설명")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.sh", "echo 결과가 보여집니다"),
        ("a.js", 'f("결과가 보여집니다'),
        ("a.js", "/* 결과가 보여집니다"),
        ("a.py", 'a = """\nb = """결과가 보여집니다"""'),
        ("a.lua", "a = [[결과가 보여집니다]]"),
        ("a.cpp", 'R"(\n결과가 보여집니다\n)"'),
        ("a.unknown", "결과가 보여집니다"),
        ("a.unknown", "x := 1;\n⍝ 결과가 보여집니다"),
    ],
)
def test_text_is_not_lost_where_the_syntax_is_not_understood(name, code):
    assert any("결과가 보여집니다" in text for text in texts(code, name))


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("a.rs", 'r"C:\\"'),
        ("a.rs", 'r#"a"b\\"#'),
        ("a.cs", '@"C:\\"'),
        ("a.cpp", 'R"x(a)"\\)x"'),
        ("a.go", "`C:\\`"),
        ("a.swift", '#"C:\\"#'),
        ("a.kt", '"""C:\\"""'),
        ("a.scala", '"""C:\\"""'),
        ("a.dart", "r'C:\\'"),
        ("a.lua", '[==[a]]"\\]==]'),
        ("a.sql", "'C:\\'"),
        ("a.ps1", "'C:\\'"),
    ],
)
def test_a_raw_string_does_not_hide_what_follows(name, raw):
    assert blocks(f'f({raw}, "하나");\ng("둘");', name) == [("string", "하나"), ("string", "둘")]


@pytest.mark.parametrize(
    ("name", "opener", "closer"),
    [
        ("a.cs", '@"', '"'),
        ("a.cs", '"""', '"""'),
        ("a.cpp", 'R"(', ')"'),
        ("a.rs", 'r#"', '"#'),
        ("a.lua", "[[", "]]"),
        ("a.rb", '"', '"'),
        ("a.rb", "%q(", ")"),
        ("a.php", "'", "'"),
        ("a.php", '"', '"'),
        ("a.sql", "'", "'"),
        ("a.swift", '"""', '"""'),
        ("a.ex", '"""', '"""'),
        ("a.ps1", '@"', '"@'),
        ("a.tf", "<<-END", "END"),
        ("a.sh", '<<"END"', "END"),
    ],
)
def test_lines_of_one_word_in_a_long_string_are_read(name, opener, closer):
    assert blocks(f"a = {opener}\n하나\n둘\n{closer}\n", name) == [("string", "하나 둘")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.js", "if (s) /결과가 보여집니다/.test(s)"),
        ("a.ts", "if (item.요약 > 최대) { s.replace(/>/g, x) }"),
        ("a.rb", "s =~ /결과가 보여집니다/ && :기호"),
        ("a.swift", "let r = /결과가 보여집니다/"),
        ("a.kt", "fun `결과가 보여집니다`() { val 이름 = 1 }"),
        ("a.scala", "val `결과가 보여집니다` = 1"),
        ("a.sql", "SELECT `결과가 보여집니다` FROM 표"),
        ("a.r", "`결과가 보여집니다` <- 1"),
    ],
)
def test_patterns_and_quoted_names_are_not_prose(name, code):
    assert texts(f'{code}\nf("끝")', name) == ["끝"]


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.c", '#define A "하나"\nint f(int a /* 둘 */) { g("셋"); }', ["하나", "둘", "셋"]),
        ("a.cs", '[Display(Name = "하나")]', ["하나"]),
        ("a.js", "import { a } from '하나'; export { b }; <A />", ["하나"]),
        ("a.kt", 'val 이름 = "앞 ${if (a) "예" else "아니오"} 뒤"', ["앞", "예", "아니오", "뒤"]),
        ("a.py", "f\"{a!r:>9} 하나 {d['k']} 둘\"", ["_ 하나 _ 둘"]),
        ("a.js", "`앞 ${a ? 'b' : c.이름} 뒤`", ["앞", "뒤"]),
        ("a.tsx", "<A\n/>;\n<p>Don't <b>둘</b></p>; f('셋')", ["Don't 둘", "셋"]),
        ("a.php", "<h1>하나</h1><?php # 둘 ?><p>셋</p>", ["하나", "둘", "셋"]),
        ("a.php", "<?php $a=<<<A\n하나\nA;", ["하나"]),
        ("a.sql", "SELECT 'a\\'b', '하나' # 둘", ["하나", "둘"]),
        ("a.sh", "cat <<A # 하나\nAB 둘\nA\necho it's 셋", ["하나", "AB 둘", "셋"]),
        ("a.scss", "a { b: 1; /* 하나 */ } // 둘", ["하나", "둘"]),
        ("a.graphql", 'type A {\n  "하나" a: B\n}', ["하나"]),
        ("a.json", "{'열쇠 말': '하나'}", ["하나"]),
        ("a.pm", "1;\n__END__\n\n=pod\n\n하나\n\n=cut\n", ["하나"]),
    ],
)
def test_text_is_read_where_a_lexer_alone_would_lose_it(name, code, expected):
    assert texts(code, name) == expected


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("build.gradle", 'def a = code / 100\ntask b { c = "문자열 값" }\ndef d = code / 10\n'),
        ("a.js", "n = i++ / 2; u = '문자열 값'; m = j / 3;"),
        ("a.c", '#if 0\nprintf("문자열 값");\nint 이름 = 1;\n#endif\n'),
        ("a.ts", 'const ok = a > 이름 ? { a } : "문자열 값";'),
    ],
)
def test_operators_and_unused_code_hide_no_string_and_show_no_name(name, code):
    assert texts(code, name) == ["문자열 값"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("build.gradle", 'def a = b / 100\ntask c { d = "하나" }\ndef e = b / 10 // 둘'),
        ("Jenkinsfile", "a = b[0]/2; echo '하나'; c /= 3 // 둘"),
        ("a.groovy", "a = b /2\nc = s =~ /it's/; f('하나') // 둘"),
        ("a.js", "i++ / 2; u = '하나'; // 둘"),
        ("a.js", "o.in / 2; u = '하나'; o.return / 2 // 둘"),
        ("a.js", "function f() { return / '/ }; u = '하나' // 둘"),
        ("a.ts", "total! / n; u = '하나'; // 둘"),
        ("a.qml", 'A { b: c++ / 2; d: "하나" } // 둘'),
        ("a.awk", '{ a = b++ / 2; print "하나"; c = d / 3 } # 둘'),
        ("a.pl", "$a = $b{c} / 2; print '하나'; $d = $e / 3; # 둘"),
        ("a.pl", "split / /, $a; tr/'//d; print '하나'; # 둘"),
        ("a.rb", "a = n /2\nputs '하나'\nb = n /3 # 둘"),
        ("a.rb", "arr <<item\nputs '하나'\nitem = 1 # 둘"),
        ("a.cr", 'arr <<item\nputs "하나" # 둘'),
        ("a.scss", "a { b: url(/a/b.png); content: '하나'; } // 둘"),
        ("a.scss", "a { b: url(//a.b/c.png); content: '하나'; } /* 둘 */"),
        ("a.less", "a { b: 100% / 3; content: '하나'; } // 둘"),
    ],
)
def test_a_slash_or_a_shift_hides_nothing(name, code):
    assert blocks(code, name) == [("string", "하나"), ("comment", "둘")]


def test_a_second_heredoc_on_a_line_is_no_shift():
    assert any("하나" in text for text in texts("f <<A, <<B\nA\n하나\nB\n", "a.rb"))


def test_text_in_a_pattern_of_several_lines_is_read():
    assert texts("a = /\n  b+ # 설명 글\n/x\n", "a.rb") == ["설명 글"]


@pytest.mark.parametrize(
    "code", ["s/무늬/새 글/g", r"s!무\!늬!새 글!", "s#무늬#새 글#", "s{무늬}{새 글}"]
)
def test_a_replacement_is_read_without_its_pattern(code):
    assert texts(f"$a =~ {code}; # 끝", "a.pl") == ["새 글", "끝"]


@pytest.mark.parametrize("name", ["a.c", "a.cpp", "a.m"])
def test_code_that_is_turned_off_is_still_code(name):
    code = '#if 0\nit\'s old\nint 이름 = 1;\nf("하나");\n#elif A // 둘\n#endif\n'
    assert blocks(code, name) == [("string", "하나"), ("comment", "둘")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.cs", "#pragma warning disable CS0618 // 하나"),
        ("a.cs", "#define 이름 // 하나"),
        ("a.cs", "[A(/* 하나 */ 1)]"),
        ("a.rs", "#[a(\n  // 하나\n  b\n)]"),
        ("a.c", r'#define A(이름) f(2 % 이름, "a\"b", "하나")'),
    ],
)
def test_text_in_a_directive_or_an_attribute_is_read(name, code):
    assert texts(code, name) == ["하나"]


@pytest.mark.parametrize("name", ["a.ts", "a.js", "a.tsx"])
@pytest.mark.parametrize(
    "code",
    [
        "const ok = a > 이름 ? { a } : b;",
        "const ok = a\n  > 이름 ? { a } : b;",
        "a >> 이름 < b;",
        "class C extends D<E> implements 이름 {}",
        "function f(a: Set<string>, 이름: number) {}",
        "interface A {\n  a: B<C<D>>\n  이름: B<C>\n}",
        "f<A>(이름, { a });",
    ],
)
def test_a_comparison_or_a_type_argument_is_no_tag(name, code):
    assert texts(f"{code}\nf('</끝>')", name) == ["</끝>"]


@pytest.mark.parametrize(
    ("name", "rest"), [("a.ts", "f('</p>')"), ("a.scss", "/* </p> */"), ("a.js", "")]
)
def test_a_file_without_jsx_has_no_jsx_text(name, rest):
    assert texts(f"a {{}}\n이름 {{}}\n{rest}", name) == []


def test_a_tag_after_a_word_is_no_type_argument():
    assert texts("<p>a<Em> 하나 {b.c()}</Em></p>", "a.tsx") == ["하나"]


def test_powershell_escapes_with_a_backtick():
    code = '$a = "`"하나`" C:\\new`n둘"; $b = \'셋`n\''
    assert texts(code, "a.ps1") == ['"하나" C:\\new', "둘", "셋`n"]
