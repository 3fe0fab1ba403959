// Usage: peer CIPHER MODE KEY IV. Encrypts standard input with Crypto++'s own modes and padding.
#include <cryptopp/files.h>
#include <cryptopp/gcm.h>
#include <cryptopp/hex.h>
#include <cryptopp/hight.h>
#include <cryptopp/lea.h>
#include <cryptopp/modes.h>

#include <iostream>

using namespace CryptoPP;

static SecByteBlock from_hex(const char *text) {
  std::string bytes;
  StringSource source(text, true, new HexDecoder(new StringSink(bytes)));
  return {reinterpret_cast<const byte *>(bytes.data()), bytes.size()};
}

template <class Mode, class Filter = StreamTransformationFilter> static void run(char **arguments) {
  const SecByteBlock key = from_hex(arguments[3]), iv = from_hex(arguments[4]);
  typename Mode::Encryption cipher;
  if (iv.empty()) {
    cipher.SetKey(key, key.size(), g_nullNameValuePairs);
  } else {
    cipher.SetKeyWithIV(key, key.size(), iv, iv.size());
  }
  FileSource source(std::cin, true, new Filter(cipher, new FileSink(std::cout)));
}

// Not through a filter: that works in place, where Crypto++ 8.7 gives zeros for HIGHT in CTR.
template <class Cipher> static void run_ctr(char **arguments) {
  const SecByteBlock key = from_hex(arguments[3]), iv = from_hex(arguments[4]);
  typename CTR_Mode<Cipher>::Encryption cipher(key, key.size(), iv);
  std::string in;
  FileSource source(std::cin, true, new StringSink(in));
  std::string out(in.size(), 0);
  cipher.ProcessData(BytePtr(out), ConstBytePtr(in), in.size());
  std::cout << out;
}

template <class Cipher> static void run_in(const std::string &mode, char **arguments) {
  if (mode == "ctr") {
    run_ctr<Cipher>(arguments);
  } else if (mode == "ecb") {
    run<ECB_Mode<Cipher>>(arguments);
  } else if (mode == "cbc") {
    run<CBC_Mode<Cipher>>(arguments);
  } else {
    run<GCM<Cipher>, AuthenticatedEncryptionFilter>(arguments);
  }
}

int main(int, char **arguments) {
  (arguments[1] == std::string("hight") ? run_in<HIGHT> : run_in<LEA>)(arguments[2], arguments);
}
