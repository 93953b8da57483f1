package mailer_test

import (
	"testing"

	"adjutant/mailer"
)

func replyWith(files ...mailer.Attachment) mailer.Reply {
	return must(must(mailer.Parse(composeMail("Archer hold", files...))).Reply(report(), nil))
}

func typedFile(name, mediaType, data string) mailer.Attachment {
	return mailer.Attachment{Name: name, Type: mediaType, Data: []byte(data)}
}

const anyType = "application/octet-stream"

func TestTextFilesOfAnyTypeAreRead(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		file mailer.Attachment
		want string
	}{
		{typedFile("ORDERS.TXT", anyType, "\xff\xfep\x00a\x00s\x00s\x00"), "pass"},
		{typedFile("orders", anyType, "\ufeffpass\r\n"), "pass"},
		{typedFile("turn 2.5", "application/x-unknown", "Heth attack McPherson\x92s Ridge"), "Heth attack McPherson's Ridge"},
		{typedFile("orders.txt", "image/jpeg", "pass\x1a"), "pass"},
		{typedFile("orders.md", "text/markdown", "pass"), "pass"},
		{typedFile("orders.asc", "text/plain", "pass"), "pass"},
		{typedFile("orders.htm", anyType, "<s>Davis hold</s><br>pass"), "pass"},
		{typedFile("orders.csv", "application/vnd.ms-excel", `Davis,"column, move A12.21"`), "Davis\tcolumn, move A12.21"},
		{typedFile("orders.csv", "text/csv", "Davis;column, move A12.21"), "Davis\tcolumn, move A12.21"},
		{typedFile("orders.csv", "text/csv", "Davis column, move A12.21"), "Davis column, move A12.21"},
	} {
		reply := replyWith(test.file, typedFile("more.txt", "text/plain", "go"))
		wantLines(t, test.file.Name, append(reply.Lines, reply.Unread...), "Archer hold", test.want, "go")
	}
}

func TestDocumentsAreNamed(t *testing.T) {
	t.Parallel()
	const zip = "PK\x03\x04\x14\x00\x00\x00"
	for _, f := range []mailer.Attachment{
		typedFile("a.docx", anyType, zip), typedFile("a.doc", "application/msword", "\xd0\xcf\x11\xe0\x00"), typedFile("a.odt", anyType, zip),
		typedFile("a.xlsx", anyType, zip), typedFile("a.pages", anyType, zip), typedFile("a.pdf", "image/png", "%PDF-1.4"), typedFile("scan", anyType, "%PDF-1.4"),
		typedFile("a.txt", "text/plain", `{\rtf1 pass}`), typedFile("winmail.dat", "application/ms-tnef", "x"), typedFile("unknown.bin", anyType, "\x00\x01\x02"),
		typedFile("smime.p7m", "application/x-pkcs7-mime", "0\x82"), typedFile("app.html", "text/html", "<html><script>go()</script>pass"),
	} {
		reply := replyWith(f)
		wantLines(t, f.Name, append(reply.Lines, reply.Unread...), "Archer hold", f.Name)
		wantLines(t, f.Name+" is named", reply.Unread, f.Name)
	}
}

func TestFilesThatHoldNoLinesAreLetBe(t *testing.T) {
	t.Parallel()
	reply := replyWith(
		typedFile("logo", anyType, "\x89PNG\r\n\x1a\n"), typedFile("photo.HEIC", anyType, "\x00"), typedFile("image001.emz", anyType, "\x1f\x8b"),
		typedFile("robin.vcf", "text/plain", "BEGIN:VCARD\nEND:VCARD"), typedFile("card", anyType, "BEGIN:VCARD\nEND:VCARD"),
		typedFile("invite.ics", "text/calendar", "BEGIN:VCALENDAR"), typedFile("smime.p7s", "application/pkcs7-signature", "0\x82"),
		typedFile("key.asc", "text/plain", testdata("gnupg/rebel.asc")), typedFile("key.gpg", anyType, testdata("gnupg/union.gpg")),
		typedFile("signature.asc", anyType, testdata("gnupg/orders.txt.asc")), typedFile("empty.docx", anyType, ""),
		typedFile("report.eml", "message/rfc822", "Auto-Submitted: auto-generated\r\n\r\nDavis hold"))
	wantLines(t, "own lines", reply.Lines, "Archer hold")
	wantLines(t, "anything else", append(reply.Unread, reply.Skipped...))
}

func TestPiecesOfABodyAreJoined(t *testing.T) {
	t.Parallel()
	reply := replyWith(typedFile("a.png", "image/png", "x"), typedFile("ATT00001.txt", "text/plain", "Davis hold\nHeth hold"),
		typedFile("ATT00002.htm", "text/html", "Davis hold<br><s>Heth hold</s>"), typedFile("ATT00003.htm", "text/html", "go"))
	wantLines(t, "the body", reply.Lines[:reply.InBody], "Archer hold", "Davis hold", "go")

	const alternative = "Content-Type: multipart/alternative; boundary=a\r\n\r\n--a\r\n\r\nArcher hold\r\nDavis hold\r\nHeth hold\r\n"
	apple := replyOf(alternative + "--a\r\nContent-Type: text/x-amp-html\r\n\r\n<script></script>\r\n--a\r\n" + mixed +
		"--b\r\nContent-Type: text/html\r\n\r\nArcher hold\r\n--b\r\nContent-Type: image/png\r\n\r\nx\r\n" +
		"--b\r\nContent-Type: text/html\r\n\r\n<s>Davis hold</s><br>Heth hold\r\n--b--\r\n--a--\r\n")
	wantLines(t, "Apple Mail's", append(apple.Lines, apple.Unread...), "Archer hold", "Heth hold")
}
